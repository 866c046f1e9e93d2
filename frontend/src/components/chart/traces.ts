import type { Annotations, PlotData } from "plotly.js";
import { positions } from "./axes";
import { grid } from "./grid";
import { type Palette, repeatsColourInLegend, seriesColour } from "./palette";
import { type ChartSpec, isMap, type Series } from "./spec";
import { plain, pointText } from "./text";

export type Trace = Partial<PlotData>;

// Plotly's types lack coloraxis, which lets the series of a chart share one colour bar.
const onColourBar = { coloraxis: "coloraxis" };

/** Turns a series into the traces that draw it, back to front. */
export function seriesTraces(chart: ChartSpec, series: Series, palette: Palette): Trace[] {
  const x = positions(chart.x, series.x);
  const y = positions(chart.y, series.y);
  if (series.mark === "GUIDE") {
    return [{ x, y, mode: "lines", line: { color: palette.guide, width: 0.8 }, hoverinfo: "skip", showlegend: false }];
  }
  if (series.mark === "CELLS") return [cells(chart, series)];

  const color = seriesColour(chart, series, palette);
  const coloured = chart.colour !== null && series.colour.length > 0;
  const fill = coloured ? { color: series.colour, ...onColourBar } : { color };
  const trace: Trace = {
    x,
    y,
    name: plain(series.name),
    legendgroup: series.name,
    showlegend: !coloured && chart.series.find(({ name }) => name === series.name) === series,
    hoverinfo: "text",
    hovertext: series.x.map((_, index) => pointText(chart, series, index)),
  };
  switch (series.mark) {
    case "BARS": {
      const orientation = chart.y.scale === "CATEGORY" && chart.x.scale !== "CATEGORY" ? "h" : "v";
      return [{ ...trace, ...errorBars(series, orientation === "h" ? "x" : "y", palette.soft), type: "bar", orientation, marker: fill }];
    }
    case "POINTS": {
      const crowded = series.x.length > 500;
      // The outline keeps the ends of a colour scale visible on either theme.
      const line = { color: palette.guide, width: coloured ? (crowded ? 0.3 : 0.7) : 0 };
      // A point with no value is a bare cross, since any fill would read as a value.
      const symbol = coloured ? series.colour.map((value) => (value === null ? "x-thin" : "circle")) : "circle";
      const marker = { ...fill, symbol, size: crowded ? 4 : 7, opacity: coloured ? 1 : 0.8, line };
      return [{ ...trace, ...errorBars(series, bandDirection(chart), color), mode: "markers", marker }];
    }
    case "LINE": {
      const dash = repeatsColourInLegend(chart, series, palette) ? "dot" : "solid";
      const line = { color, dash, width: isMap(chart) || chart.series.length > 8 ? 1.2 : 2.25 } as const;
      const marker = { ...fill, size: markerSizes(series, coloured || isMap(chart)), opacity: 1, line: { width: 0 } };
      return [...band(chart, series, color), { ...trace, mode: "lines+markers", line, marker, connectgaps: false }];
    }
  }
}

function bandDirection(chart: ChartSpec): "x" | "y" {
  return chart.kind === "PROFILE" ? "x" : "y";
}

/** A short line shows all its points. A long one shows those between two gaps, which no segment would draw. */
function markerSizes(series: Series, showAll: boolean): number[] {
  const drawn = (index: number) => series.x[index] != null && series.y[index] != null;
  return series.x.map((_, index) => (showAll || series.x.length <= 40 || !(drawn(index - 1) || drawn(index + 1)) ? 5 : 0));
}

/** Outlines each unbroken stretch of a band by itself, so that the band never bridges a gap. */
function band(chart: ChartSpec, series: Series, colour: string): Trace[] {
  const across = bandDirection(chart);
  const along = across === "x" ? "y" : "x";
  const outline: Record<"x" | "y", (number | null)[]> = { x: [], y: [] };
  let stretch: { at: number; low: number; high: number }[] = [];
  for (let index = 0; index <= series.low.length; index++) {
    const [at, low, high] = [series[along][index], series.low[index], series.high[index]];
    if (at != null && low != null && high != null) {
      stretch.push({ at, low, high });
    } else if (stretch.length > 0) {
      const back = stretch.toReversed();
      outline[along].push(...[...stretch, ...back].map((point) => point.at), null);
      outline[across].push(...stretch.map((point) => point.low), ...back.map((point) => point.high), null);
      stretch = [];
    }
  }
  if (outline.x.length === 0) return [];
  return [
    {
      x: positions(chart.x, outline.x),
      y: positions(chart.y, outline.y),
      mode: "none",
      fill: "toself",
      fillcolor: `${colour}2e`,
      legendgroup: series.name,
      showlegend: false,
      hoverinfo: "skip",
    },
  ];
}

function errorBars(series: Series, direction: "x" | "y", color: string): Trace {
  if (series.low.length === 0) return {};
  const distances = (edges: Series["low"]) =>
    edges.map((edge, index) => {
      const value = series[direction][index];
      return edge === null || value == null ? null : Math.abs(edge - value);
    });
  const bars = { type: "data", array: distances(series.high), arrayminus: distances(series.low), color, thickness: 1, width: 3 };
  return { [`error_${direction}`]: bars };
}

function cells(chart: ChartSpec, series: Series): Trace {
  const { x, y, points } = grid(chart, series);
  const text = points.map((row) => row.map((index) => (index === null ? "" : pointText(chart, series, index))));
  return {
    ...onColourBar,
    type: "heatmap",
    x: positions(chart.x, x),
    y: positions(chart.y, y),
    z: points.map((row) => row.map((index) => (index === null ? null : (series.colour[index] ?? null)))),
    // Plotly takes a grid of labels here, which its types do not know.
    hovertext: text as unknown as string[],
    hoverinfo: "text",
    hoverongaps: false,
  };
}

/** Names a guide at its first point. */
export function guideLabel(chart: ChartSpec, series: Series, palette: Palette): Partial<Annotations>[] {
  const index = series.x.findIndex((x, at) => x !== null && series.y[at] != null);
  if (series.mark !== "GUIDE" || series.name === "" || index < 0) return [];
  return [
    {
      x: positions(chart.x, series.x)[index] as number | string,
      y: positions(chart.y, series.y)[index] as number | string,
      text: plain(series.name),
      showarrow: false,
      xanchor: "right",
      font: { size: 10, color: palette.soft },
    },
  ];
}
