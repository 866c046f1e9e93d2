import { latitudeText, longitudeText } from "@/lib/degrees";
import { countOf, withUnit } from "@/lib/format";
import type { Axis, ChartSpec, Series } from "./spec";

function brief(value: number): string {
  return String(Number(value.toPrecision(5))).replace("-", "−");
}

/** Dates need no name, unless the user has given them one. */
export function axisName({ label, unit, scale }: Axis): string {
  return scale === "TIME" && label === "Time" ? "" : withUnit(label, unit);
}

/** Writes a position along an axis, without the axis's unit. */
function positionText(axis: Axis, value: number): string {
  switch (axis.scale) {
    case "TIME":
      return new Date(value).toISOString().slice(0, 10);
    case "CATEGORY":
      return axis.categories[Math.round(value)] ?? "";
    case "LONGITUDE":
      return longitudeText(value);
    case "LATITUDE":
      return latitudeText(value);
    case "LINEAR":
      return brief(value);
  }
}

function axisLine(axis: Axis, value: number | null | undefined, size: number | null | undefined): string | undefined {
  if (value == null) return undefined;
  // A cell or a bin stands for its whole extent. One of time ends just before the next begins.
  const ends = size && axis.scale !== "CATEGORY" ? [value - size / 2, value + size / 2 - Number(axis.scale === "TIME")] : [value];
  const position = [...new Set(ends.map((end) => positionText(axis, end)))].join(" to ");
  return axis.scale === "LINEAR" ? `${axis.label}: ${position} ${axis.unit}` : position;
}

/** Describes one point, for the label that shows under the pointer. */
export function pointLines(chart: ChartSpec, series: Series, index: number): string[] {
  const [low, high, colour, count] = [series.low[index], series.high[index], series.colour[index], series.counts[index]];
  return [
    series.labels[index] ?? (chart.series.length > 1 ? series.name : undefined),
    axisLine(chart.x, series.x[index], series.width[index]),
    axisLine(chart.y, series.y[index], series.height[index]),
    chart.colour && colour != null && `${chart.colour.label}: ${brief(colour)} ${chart.colour.unit}`,
    low != null && high != null && `Band: ${brief(low)} to ${brief(high)}`,
    count !== undefined && countOf(count, "profile"),
  ].flatMap((line) => (line ? [line.trim()] : []));
}
