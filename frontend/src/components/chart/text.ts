import { countOf, withUnit } from "@/lib/format";
import type { Axis, ChartSpec, Series } from "./spec";

/** Plotly reads tags and entities in every label, so text from the server goes through here. */
export function plain(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

export function axisTitle({ label, unit }: { label: string; unit: string }): string {
  return plain(withUnit(label, unit));
}

function brief(value: number): string {
  return String(Number(value.toPrecision(5))).replace("-", "−");
}

function degrees(value: number, positive: string, negative: string): string {
  const size = Number(Math.abs(value).toFixed(2));
  return size % 180 === 0 ? `${size}°` : `${size}°${value > 0 ? positive : negative}`;
}

/** Writes a position along an axis, without the axis's unit. */
export function positionText(axis: Axis, value: number): string {
  switch (axis.scale) {
    case "TIME":
      return new Date(value).toISOString().slice(0, 10);
    case "CATEGORY":
      return axis.categories[Math.round(value)] ?? "";
    case "LONGITUDE":
      return degrees(value - 360 * Math.round(value / 360), "E", "W");
    case "LATITUDE":
      return degrees(value, "N", "S");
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
export function pointText(chart: ChartSpec, series: Series, index: number): string {
  const [low, high, colour, count] = [series.low[index], series.high[index], series.colour[index], series.counts[index]];
  return [
    series.labels[index] ?? (chart.series.length > 1 ? series.name : undefined),
    axisLine(chart.x, series.x[index], series.width[index]),
    axisLine(chart.y, series.y[index], series.height[index]),
    chart.colour && colour != null && `${chart.colour.label}: ${brief(colour)} ${chart.colour.unit}`,
    low != null && high != null && `Band: ${brief(low)} to ${brief(high)}`,
    count !== undefined && countOf(count, "profile"),
  ]
    .flatMap((line) => (line ? [plain(line.trim())] : []))
    .join("<br>");
}
