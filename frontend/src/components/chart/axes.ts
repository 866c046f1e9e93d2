import type { Datum, LayoutAxis } from "plotly.js";
import type { Palette } from "./palette";
import { type Axis, type ChartSpec, isMap, present, type Values } from "./spec";
import { axisTitle, plain, positionText } from "./text";

export type Range = [low: number, high: number];

/** Times go to Plotly as text, because it would show a number of milliseconds in the local time zone. */
export function positions(axis: Axis, values: Values): Datum[] {
  if (axis.scale !== "TIME") return [...values];
  return values.map((value) => (value === null ? null : new Date(value).toISOString().slice(0, -1)));
}

export function extent(values: Values): Range {
  return present(values).reduce<Range>(
    ([low, high], value) => [Math.min(low, value), Math.max(high, value)],
    [Infinity, -Infinity],
  );
}

/** The range that an axis fixes, or else that of its points. */
export function dataRange(chart: ChartSpec, direction: "x" | "y"): Range {
  const { min, max } = chart[direction];
  if (min !== null && max !== null) return [min, max];
  const [low, high] = extent(chart.series.flatMap((series) => series[direction]));
  return [min ?? low, max ?? high];
}

/** Plotly's half-open ranges lose their direction, so an axis that fixes one end is given both. */
function limits(chart: ChartSpec, direction: "x" | "y"): Partial<LayoutAxis> {
  const axis = chart[direction];
  if (axis.scale !== "CATEGORY" && axis.min === null && axis.max === null) return { autorange: axis.reversed ? "reversed" : true };
  const [low, high] = dataRange(chart, direction);
  const room = (high - low) * 0.04 || 1;
  const range = positions(axis, axis.scale === "CATEGORY" ? [-0.5, axis.categories.length - 0.5] : [axis.min ?? low - room, axis.max ?? high + room]);
  return { range: axis.reversed ? range.toReversed() : range, autorange: false };
}

function graticule(axis: Axis, span: number): Partial<LayoutAxis> {
  const step = [1, 2, 5, 10, 20, 30].find((size) => span / size <= 5) ?? 60;
  const [first, last] = axis.scale === "LONGITUDE" ? [-720, 720] : [-90, 90];
  const tickvals: number[] = [];
  for (let value = Math.ceil(first / step) * step; value <= last; value += step) tickvals.push(value);
  return { tickvals, ticktext: tickvals.map((value) => positionText(axis, value)), tickangle: 0 };
}

export function axisLayout(chart: ChartSpec, direction: "x" | "y", palette: Palette): Partial<LayoutAxis> {
  const axis = chart[direction];
  const common: Partial<LayoutAxis> = {
    title: { text: axisTitle(axis), standoff: 10 },
    type: axis.scale === "TIME" ? "date" : "linear",
    ...limits(chart, direction),
    side: direction === "y" ? "left" : axis.opposite ? "top" : "bottom",
    automargin: true,
    zeroline: false,
    showline: true,
    linecolor: palette.guide,
    gridcolor: palette.grid,
    ticks: "outside",
    ticklen: 4,
    tickcolor: palette.guide,
    exponentformat: "none",
  };
  switch (axis.scale) {
    case "CATEGORY":
      return { ...common, showgrid: false, tickvals: [...axis.categories.keys()], ticktext: axis.categories.map(plain) };
    case "LONGITUDE":
    case "LATITUDE": {
      const [low, high] = dataRange(chart, direction);
      const [west, east] = dataRange(chart, "x");
      // A wide map is stretched north and south to fill its box.
      return { ...common, ...graticule(axis, Math.max(high - low, isMap(chart) ? (east - west) / 2 : 0)) };
    }
    case "LINEAR":
    case "TIME":
      return common;
  }
}
