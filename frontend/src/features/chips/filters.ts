import type { IntentFragment } from "@/api/generated";
import { describePlace } from "@/lib/describe-place";
import { spoken } from "@/lib/format";
import { type Catalog, describeCondition, describePeriod, variableName } from "./describe";
import { gridFilters } from "./grid-chips";
import type { Patch } from "./read-words";

export interface Filter {
  name: string;
  value: string;
  /** Lifts the filter. */
  without: Patch;
  /** Changes its number, where it has one. */
  number?: { label: string; set: (value: number) => Patch };
}

/** The parts of an Intent that are there only when asked for, so that the chips leave nothing of it unsaid. */
export function filtersOf(intent: IntentFragment, catalog: Catalog): Filter[] {
  const { cycles, exclude, order, limit, silentDuring, similar } = intent;
  const variable = variableName.bind(null, catalog);
  const excluded = exclude && [
    ...exclude.places.map(describePlace),
    ...exclude.periods.map(describePeriod),
    ...exclude.floats,
    ...exclude.sensors.map(variable),
    ...exclude.institutions,
    ...exclude.platformTypes,
  ];
  const conditions = intent.conditions.map((condition, index) => ({
    name: "Where",
    value: describeCondition(catalog, condition),
    without: { conditions: intent.conditions.toSpliced(index, 1) },
    number: { label: "Threshold", set: (value: number) => ({ conditions: intent.conditions.with(index, { ...condition, value }) }) },
  }));
  const others: [string, string | false | null | undefined, Patch][] = [
    ["Like", similar && (similar.profile ? `float ${similar.profile.float}, cycle ${similar.profile.cycle}` : (similar.description ?? similar.traits?.map(spoken).join(", "))), { similar: null }],
    ["Cycles", cycles && (cycles.min === cycles.max ? `${cycles.min}` : `${cycles.min}–${cycles.max ?? "last"}`), { cycles: null }],
    ["Direction", intent.direction && spoken(intent.direction), { direction: null }],
    ["Status", intent.active && "active", { active: false }],
    ["Silent", silentDuring && describePeriod(silentDuring), { silentDuring: null }],
    ["Sensors", [...intent.sensors.map(variable), ...(intent.biogeochemical ? ["biogeochemical"] : [])].join(", "), { sensors: [], biogeochemical: false }],
    ["Data centre", intent.institutions.join(", "), { institutions: [] }],
    ["Model", intent.platformTypes.join(", "), { platformTypes: [] }],
    ["Mode", intent.dataModes.map(spoken).join(", "), { dataModes: [] }],
    ["Flags", intent.flags.join(", "), { flags: [] }],
    ["Except", excluded?.join(", "), { exclude: null }],
    ["As", intent.anomaly && "anomaly", { anomaly: false, anomalyBaseline: null }],
    ["Behind", intent.showAtlas && "the atlas", { showAtlas: false }],
    ...gridFilters(intent),
    ["Against", intent.comparePrevious && "the period before", { comparePrevious: false, order: order?.by === "CHANGE" ? null : order }],
    ["Ranked by", order && `${order.variable ? variable(order.variable) : spoken(order.by)}, ${order.descending ? "falling" : "rising"}`, { order: null }],
  ];
  const first = { name: "First", value: String(limit), without: { limit: null }, number: { label: "Rows", set: (rows: number) => ({ limit: Math.round(rows) }) } };
  return [...conditions, ...others.flatMap(([name, value, without]) => (value ? [{ name, value, without }] : [])), ...(limit === null ? [] : [first])];
}
