import type { IntentFragment } from "@/api/generated";
import { spoken } from "@/lib/format";
import type { Patch } from "./read-words";

interface GridChip {
  name: string;
  value: string;
  choices: { label: string; current: boolean; patch: Patch }[];
}

const measures = ["DAYS", "EVENTS", "DURATION", "INTENSITY", "CUMULATIVE_INTENSITY", "CATEGORY"] as const;
const baselines = [null, { first: 1982, last: 2011 }, { first: 1991, last: 2020 }];
const describeYears = (years: { first: number; last: number } | null) => (years ? `${years.first}–${years.last}` : "the record's best");

/** The choices that only heatwaves and anomalies have. */
export function gridChips({ heatwave, anomaly, anomalyBaseline }: IntentFragment): GridChip[] {
  const chips: (GridChip | null | false)[] = [
    heatwave && {
      name: "Heatwaves",
      value: spoken(heatwave.measure ?? "DAYS"),
      choices: measures.map((measure) => ({ label: `By ${spoken(measure)}`, current: measure === heatwave.measure, patch: { heatwave: { ...heatwave, measure } } })),
    },
    heatwave && {
      name: "Baseline",
      value: describeYears(heatwave.baseline),
      choices: baselines.map((baseline) => ({
        label: baseline ? describeYears(baseline) : "The record's best",
        current: describeYears(baseline) === describeYears(heatwave.baseline),
        patch: { heatwave: { ...heatwave, baseline } },
      })),
    },
    anomaly &&
      anomalyBaseline !== null && {
        name: "Baseline",
        value: spoken(anomalyBaseline),
        choices: [
          { label: "World Ocean Atlas", current: anomalyBaseline === "ATLAS", patch: { anomalyBaseline: "ATLAS" } },
          { label: "Floats of other years", current: anomalyBaseline === "FLOATS", patch: { anomalyBaseline: "FLOATS" } },
        ],
      },
  ];
  return chips.flatMap((chip) => (chip ? [chip] : []));
}

/** The parts of a question about grids that can be lifted, each as its name, its value and the patch that lifts it. */
export function gridFilters({ source, heatwave, atlas }: IntentFragment): [string, string | false | null | undefined, Patch][] {
  return [
    ["Source", source && (source === "LOADED" ? "loaded files" : "Ocean Data Bank"), { source: null }],
    ["Category", heatwave?.categories.map(spoken).join(", "), { heatwave: heatwave && { ...heatwave, categories: [] } }],
    ["Atlas", atlas?.variables.map(spoken).join(", "), { atlas: atlas && { ...atlas, variables: [] } }],
    ["Field", atlas?.field && spoken(atlas.field), { atlas: atlas && { ...atlas, field: null } }],
    ["Cells", atlas?.gridDegrees ? `${atlas.gridDegrees}°` : null, { atlas: atlas && { ...atlas, gridDegrees: null } }],
  ];
}
