import type { Datum, LayoutAxis } from "plotly.js";
import type { Palette } from "./palette";
import { type Axis, type ChartSpec, present, type Values } from "./spec";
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

/** The degrees that a map shows: its data, with enough around it to find a coast. */
export function mapRange(chart: ChartSpec, direction: "x" | "y"): Range {
  const limit = direction === "x" ? 180 : 90;
  const [low, high] = extent(chart.series.flatMap((series) => series[direction]));
  if (low > high) return [-limit, limit];
  const margin = Math.max(4, (high - low) * 0.06);
  return direction === "x" ? [low - margin, high + margin] : [Math.max(low - margin, -90), Math.min(high + margin, 90)];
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
    autorange: axis.reversed ? "reversed" : true,
    side: direction === "y" ? "left" : chart.kind === "PROFILE" ? "top" : "bottom",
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
      const [low, high] = mapRange(chart, direction);
      return { ...common, ...graticule(axis, high - low), autorange: false, range: [low, high] };
    }
    case "LINEAR":
    case "TIME":
      return common;
  }
}
