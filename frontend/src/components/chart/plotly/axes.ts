import type { Datum, LayoutAxis } from "plotly.js";
import type { Palette } from "../palette";
import { type Axis, type ChartSpec, dataRange, type Values } from "../spec";
import { axisName } from "../text";
import { plain } from "./text";

/** Times go to Plotly as text, because it would show a number of milliseconds in the local time zone. */
export function positions(axis: Axis, values: Values): Datum[] {
  if (axis.scale !== "TIME") return [...values];
  return values.map((value) => (value === null ? null : new Date(value).toISOString().slice(0, -1)));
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

export function axisLayout(chart: ChartSpec, direction: "x" | "y", palette: Palette): Partial<LayoutAxis> {
  const axis = chart[direction];
  const common: Partial<LayoutAxis> = {
    title: { text: plain(axisName(axis)), standoff: 10, font: { size: 12 } },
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
  // With the year beside each month, the labels run together on a phone.
  if (axis.scale === "TIME") return { ...common, tickformatstops: [{ dtickrange: ["M1", "M6"], value: "%b\n%Y" }] };
  if (axis.scale !== "CATEGORY") return common;
  return { ...common, showgrid: false, tickvals: [...axis.categories.keys()], ticktext: axis.categories.map(plain) };
}
