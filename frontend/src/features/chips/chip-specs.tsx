import { stripTypename } from "@apollo/client/utilities";
import { type Defaultable, isDefault, type Resolved } from "@/api/defaults";
import type { DepthInput, Grouping, Statistic } from "@/api/generated";
import { describePlace } from "@/lib/describe-place";
import { capitalised, spoken } from "@/lib/format";
import type { ChipSpec } from "./chip";
import { type Choice, Choices } from "./choices";
import { type Catalog, describeDepth, describeTime, qualities, statisticNames, variableName } from "./describe";
import { filtersOf } from "./filters";
import { gridChips } from "./grid-chips";
import { describeMethod, MethodEditor } from "./method-editor";
import { NumberEditor } from "./number-editor";
import { worded } from "./read-words";
import { VariableEditor } from "./variable-editor";
import { WordsEditor } from "./words-editor";

const statistics: readonly Statistic[] = ["MEAN", "BALANCED_MEAN", "MEDIAN", "MIN", "MAX", "STDDEV", "TREND", "COUNT"];
const groupings: readonly Grouping[] = ["DAY", "MONTH", "YEAR", "MONTH_OF_YEAR", "SEASON", "DEPTH", "REGION", "CELL", "LATITUDE", "FLOAT"];
const usualDepths: [string, DepthInput][] = [
  ["Surface", { min: 0, max: 0 }],
  ["100 m", { min: 100, max: 100 }],
  ["500 m", { min: 500, max: 500 }],
  ["1000 m", { min: 1000, max: 1000 }],
  ["0–700 m", { min: 0, max: 700 }],
];

const choosing = (choices: Choice[]): ChipSpec["editor"] => (onEdit) => <Choices choices={choices} onEdit={onEdit} />;

/** The chips that say how an answer's question was read, each with its editor. */
export function chipsOf(answer: Resolved, catalog: Catalog): ChipSpec[] {
  const intent = stripTypename(answer.intent);
  const { variables, statistic, places, depths, floats, groupBy, conditions } = intent;
  const assumed = (field: Defaultable) => ({
    isDefault: isDefault(answer, field),
    notes: answer.assumptions.filter((one) => one.field === field).map(({ text }) => text),
  });
  const used = [...variables, ...conditions.map(({ variable }) => variable)];
  const hasDepth = depths.length > 0 || catalog.some((entry) => entry.hasDepth && used.includes(entry.variable));
  const gridded = intent.subject === "HEATWAVES" || intent.subject === "ATLAS";
  const extreme = statistic === "MIN" || statistic === "MAX";
  const unnamedDepth = intent.subject === "PROFILES" && !extreme && statistic !== "COUNT" && variables.length > 0 && !intent.report ? "surface" : "whole profile";

  const chips: (ChipSpec | false)[] = [
    variables.length > 0 && {
      name: "Variable",
      value: variables.map((variable) => variableName(catalog, variable)).join(", "),
      ...assumed("variables"),
      editor: (onEdit) => <VariableEditor intent={intent} catalog={catalog} onEdit={onEdit} />,
    },
    ...gridChips(intent).map(({ choices, ...chip }) => ({ ...chip, editor: choosing(choices) })),
    intent.subject !== "MEASUREMENTS" &&
      !gridded &&
      !intent.report && {
        name: statistic === "COUNT" ? "Count" : "List",
        value: spoken(intent.subject),
        editor: choosing(
          (["FLOATS", "PROFILES"] as const).flatMap((subject) => [
            { label: `List ${spoken(subject)}`, current: subject === intent.subject && statistic !== "COUNT", patch: { subject, statistic: null, groupBy: [] } },
            { label: `Count ${spoken(subject)}`, current: subject === intent.subject && statistic === "COUNT", patch: { subject, statistic: "COUNT", order: null, limit: null } },
          ]),
        ),
      },
    statistic !== null &&
      (intent.subject === "MEASUREMENTS" || statistic !== "COUNT") && {
        name: "Statistic",
        value: [statistic, ...intent.otherStatistics].map((one) => statisticNames[one]).join(", "),
        ...assumed("statistic"),
        editor: choosing(statistics.map((one) => ({ label: capitalised(statisticNames[one]), current: one === statistic, patch: { statistic: one } }))),
      },
    floats.length > 0 && {
      name: floats.length > 1 ? "Floats" : "Float",
      value: floats.join(", "),
      editor: (onEdit) => (
        <WordsEditor part={worded.floats} label="WMO numbers" examples="2902203" choices={[{ label: "Every float", patch: { floats: [], cycles: null } }]} onEdit={onEdit} />
      ),
    },
    {
      name: "Place",
      value: places.map(describePlace).join(" vs ") || "everywhere",
      ...assumed("places"),
      ...(places.length === 0 && floats.length > 0 && { isDefault: true }),
      editor: (onEdit) => (
        <WordsEditor
          part={worded.place}
          label="Another place"
          examples="Bay of Bengal, within 100 km of Goa, 10N 65E"
          choices={[{ label: "Everywhere", current: places.length === 0, patch: { places: [] } }]}
          onEdit={onEdit}
        />
      ),
    },
    {
      name: "Period",
      value: describeTime(intent),
      ...assumed("periods"),
      editor: (onEdit) => (
        <WordsEditor
          part={worded.period}
          label="Another period"
          examples="last monsoon, since 2020, 2019 vs 2023"
          place={places[0]}
          choices={[
            { label: "All time", patch: { periods: [], months: [], recent: false, active: false, comparePrevious: false } },
            { label: "The newest 30 days of data", current: intent.recent, patch: { periods: [], months: [], recent: true, active: false } },
          ]}
          onEdit={onEdit}
        />
      ),
    },
    hasDepth && {
      name: "Depth",
      value: depths.map(describeDepth).join(" vs ") || unnamedDepth,
      ...assumed("depths"),
      ...(depths.length === 0 && { isDefault: true }),
      editor: (onEdit) => (
        <WordsEditor
          part={worded.depth}
          label="Another depth"
          examples="250 m, 100–300 m, below 1000 m, 750 dbar"
          choices={usualDepths.map(([label, depth]) => ({ label, patch: { depths: [depth] } }))}
          onEdit={onEdit}
        />
      ),
    },
    used.length > 0 &&
      !gridded &&
      intent.flags.length === 0 && {
        name: "Quality",
        value: intent.quality === "ALL" ? "all values" : spoken(intent.quality ?? "STANDARD"),
        ...assumed("quality"),
        editor: choosing(qualities.map(({ value, label, hint }) => ({ label, hint, current: value === intent.quality, patch: { quality: value } }))),
      },
    (intent.method !== null || isDefault(answer, "method")) && {
      name: "Method",
      value: describeMethod(intent.method),
      ...assumed("method"),
      editor: (onEdit) => <MethodEditor intent={intent} onEdit={onEdit} />,
    },
    groupBy.length > 0 && {
      name: "By",
      value: groupBy.map(spoken).join(", "),
      editor: choosing([
        ...groupings.map((one) => ({ label: capitalised(spoken(one)), current: groupBy.includes(one), patch: { groupBy: [one], chart: null } })),
        { label: "No grouping", patch: { groupBy: [], chart: null, order: null, limit: null } },
      ]),
    },
  ];

  const filters = filtersOf(intent, catalog).map(({ name, value, without, number }): ChipSpec => ({
    name,
    value,
    editor: (onEdit) => (
      <>
        {number && <NumberEditor label={number.label} onSet={(changed) => onEdit(number.set(changed))} />}
        <Choices choices={[{ label: "Run without this", patch: without }]} onEdit={onEdit} />
      </>
    ),
  }));
  return [...chips.filter((chip) => chip !== false), ...filters];
}
