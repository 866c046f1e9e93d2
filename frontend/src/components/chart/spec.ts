import type { AxisFragment, ChartFragment } from "@/api/generated";

export type ChartSpec = ChartFragment;
export type Axis = AxisFragment;
export type Series = ChartSpec["series"][number];
export type ColourBar = NonNullable<ChartSpec["colour"]>;

/** Null is a gap. */
export type Values = readonly (number | null)[];

export function present(values: Values): number[] {
  return values.filter((value) => value !== null);
}

export function isMap(chart: ChartSpec): boolean {
  return chart.x.scale === "LONGITUDE" && chart.y.scale === "LATITUDE";
}

/** Whether values, and so bands and bars, run along x. */
export function isSideways(chart: ChartSpec): boolean {
  return chart.kind === "PROFILE" || chart.y.scale === "CATEGORY";
}

/** The first series of each name that is told by its ink. One alone needs no legend, unless it is a flag, a mode, or among quiet ones. */
export function legendEntries({ kind, series }: ChartSpec): Series[] {
  const inked = series.filter((one) => one.name && one.ink && !one.quiet && one.mark !== "GUIDE" && one.colour.length === 0);
  const entries = inked.filter((one) => inked.find(({ name }) => name === one.name) === one);
  return entries.length > 1 || kind === "QC_DASHBOARD" || series.some(({ quiet, dashed }) => quiet && !dashed) ? entries : [];
}
