import type { Annotations, Layout, Shape } from "plotly.js";
import { positions } from "./axes";
import { inkOf, type Palette } from "../palette";
import { type ChartSpec, dataRange, isLoose, type Note, type Series } from "../spec";
import { plain } from "./text";

function place(chart: ChartSpec, direction: "x" | "y", value: number): number | string {
  return positions(chart[direction], [value])[0] as number | string;
}

/** How far along an axis a value is drawn, from the left or from the bottom. */
function share(chart: ChartSpec, direction: "x" | "y", value: number): number {
  const [low, high] = dataRange(chart, direction);
  const part = (value - low) / (high - low || 1);
  return chart[direction].reversed ? 1 - part : part;
}

/** Names a guide near the end at which it leaves the chart. */
function guideLabel(chart: ChartSpec, series: Series, palette: Palette): Partial<Annotations>[] {
  if (series.mark !== "GUIDE" || series.name === "") return [];
  const within = (direction: "x" | "y", value?: number | null) => value != null && Math.abs(share(chart, direction, value) - 0.5) < 0.47;
  const index = series.x.findLastIndex((x, at) => within("x", x) && within("y", series.y[at]));
  if (index < 0) return [];
  const font = { size: 10, color: series.ink ? inkOf(series, palette) : palette.soft };
  const at = { x: place(chart, "x", series.x[index]!), y: place(chart, "y", series.y[index]!) };
  return [{ ...at, text: plain(series.name), showarrow: false, xanchor: share(chart, "x", series.x[index]!) > 0.5 ? "right" : "left", font }];
}

/** The higher notes point down at their places and the lower ones up, each a line further than the next, so that they fan out. */
function words(chart: ChartSpec, note: Note, palette: Palette): Partial<Annotations> {
  const { text, x, y } = note;
  const heightOf = (one: Note) => (one.y === null ? 1 : share(chart, "y", one.y));
  const points = chart.annotations.filter((one) => one.x !== null && one.y !== null).sort((a, b) => heightOf(a) - heightOf(b));
  const fromMiddle = points.indexOf(note) - (points.length - 1) / 2;
  const right = x !== null && share(chart, "x", x) > 0.5;
  const top = heightOf(note) > (fromMiddle >= 0 || x === null ? 0.85 : 0.15);
  return {
    text: (text.match(/\S.{0,39}(?=\s|$)|\S{1,40}/gu) ?? []).map(plain).join("<br>"),
    align: "left",
    ...(x === null ? { xref: "paper", x: 0.01 } : { x: place(chart, "x", x) }),
    ...(y === null ? { yref: "paper", y: 0.99 } : { y: place(chart, "y", y) }),
    xanchor: right ? "right" : "left",
    yanchor: top ? "top" : "bottom",
    showarrow: x !== null && y !== null,
    ax: right ? -10 : 10,
    ay: (top ? 1 : -1) * (10 + 18 * Math.min(Math.abs(fromMiddle), 2)),
    standoff: 4,
    arrowhead: 0,
    arrowwidth: 1,
    arrowcolor: palette.ink,
    bgcolor: `${palette.card}d9`,
    font: { size: 11, color: palette.ink },
  };
}

function rule(chart: ChartSpec, { x, y }: Note, palette: Palette): Partial<Shape>[] {
  const style = { type: "line", line: { color: palette.soft, width: 1, dash: "dash" } } as const;
  if (x === null && y !== null) return [{ ...style, xref: "paper", x0: 0, x1: 1, y0: place(chart, "y", y), y1: place(chart, "y", y) }];
  if (y === null && x !== null) return [{ ...style, yref: "paper", y0: 0, y1: 1, x0: place(chart, "x", x), x1: place(chart, "x", x) }];
  return [];
}

/** The pale rim lets a ring show on the dark end of a colour scale. */
function ring(chart: ChartSpec, { x, y }: Note, palette: Palette): Partial<Shape>[] {
  if (x === null || y === null) return [];
  const at = { xanchor: place(chart, "x", x), yanchor: place(chart, "y", y), x0: -4, x1: 4, y0: -4, y1: 4 };
  const strokes = [{ color: palette.card, width: 3 }, { color: palette.ink, width: 1.2 }];
  return strokes.map((line) => ({ type: "circle", xsizemode: "pixel", ysizemode: "pixel", ...at, line }));
}

/** Ticks the stations along the top, all in one shape. */
function stations(chart: ChartSpec, palette: Palette): Partial<Shape>[] {
  // In a path, a space would end the date.
  const places = positions(chart.x, chart.x.stations).map((at) => String(at).replace("T", "_"));
  if (places.length === 0) return [];
  return [{ type: "path", yref: "paper", path: places.map((at) => `M${at},1L${at},1.02`).join(""), line: { color: palette.ink, width: 0.7 } }];
}

/** Returns what is drawn over the data: labels, rules and station ticks. */
export function notes(chart: ChartSpec, palette: Palette): Pick<Layout, "annotations" | "shapes"> {
  // A number that no date has cannot be placed.
  const placed = chart.annotations.filter((note) => !isLoose(note) && (chart.x.scale !== "TIME" || !Number.isNaN(new Date(note.x ?? 0).getTime())));
  return {
    annotations: [
      ...chart.series.flatMap((series) => guideLabel(chart, series, palette)),
      ...placed.map((note) => words(chart, note, palette)),
    ],
    shapes: [...placed.flatMap((note) => [...rule(chart, note, palette), ...ring(chart, note, palette)]), ...stations(chart, palette)],
  };
}
