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
