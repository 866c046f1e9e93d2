import type { PlotData } from "plotly.js";
import { positions } from "./axes";
import { grid } from "./grid";
import { inkOf, type Palette } from "../palette";
import { type ChartSpec, hasDots, isSideways, present, profileAt, type Series } from "../spec";
import { plain, pointText } from "./text";

export type Trace = Partial<PlotData>;

// Plotly's types lack coloraxis, which lets the series of a chart share one colour bar.
const onColourBar = { coloraxis: "coloraxis" };

/** Turns a series into the traces that draw it, back to front. */
export function seriesTraces(chart: ChartSpec, series: Series, inLegend: boolean, palette: Palette): Trace[] {
  if (series.mark === "CELLS") return [cells(chart, series)];
  const x = positions(chart.x, series.x);
  const y = positions(chart.y, series.y);
  const color = inkOf(series, palette);
  const dash = series.dashed ? "dot" : "solid";
  if (series.mark === "GUIDE") {
    return [{ x, y, mode: "lines", line: { color, dash, width: series.ink ? 1.5 : 0.8 }, hoverinfo: "skip", showlegend: false }];
  }

  const coloured = chart.colour !== null && series.colour.length > 0;
  const trace: Trace = {
    x,
    y,
    name: plain(series.name),
    legendgroup: series.name,
    showlegend: inLegend,
    opacity: series.quiet ? 0.5 : 1,
    customdata: series.x.map((_, index) => profileAt(series, index) ?? ""),
    hoverinfo: "text",
    hovertext: series.x.map((_, index) => pointText(chart, series, index)),
  };
  const crowded = chart.series.reduce((points, other) => points + other.x.length, 0) > 500;
  const marker = coloured
    ? {
        ...onColourBar,
        color: series.colour,
        // A point with no value is a bare cross, since any fill would read as a value.
        symbol: series.colour.map((value) => (value === null ? "x-thin" : "circle")),
        // The outline keeps the ends of a colour scale visible on either theme.
        line: { color: palette.guide, width: crowded ? 0.3 : 0.7 },
      }
    : { color, line: { width: 0 } };
  switch (series.mark) {
    case "BARS": {
      const sideways = isSideways(chart);
      // Plotly sets bars side by side only when it chooses their widths.
      const own = series.width.length > 0 && (chart.series.length === 1 || chart.kind === "QC_DASHBOARD");
      const width = own ? { width: present(series.width).map((full) => full * 0.92) } : {};
      return [{ ...trace, ...width, ...errorBars(series, sideways ? "x" : "y", palette.ink), type: "bar", orientation: sideways ? "h" : "v", marker }];
    }
    case "POINTS":
      return [{ ...trace, ...errorBars(series, bandDirection(chart), color), mode: "markers", marker: { ...marker, size: crowded ? 4 : 7 } }];
    case "LINE": {
      const line = { color, dash, width: series.quiet || chart.levels ? 1 : series.dashed ? 1.5 : 2.25 } as const;
      const dot = series.dashed ? 0 : coloured ? 7 : chart.levels ? 4 : 5;
      const size = hasDots(series, coloured || chart.levels === true).map((shown) => (shown ? dot * (crowded ? 0.7 : 1) : 0));
      return [...band(chart, series, color), { ...trace, mode: "lines+markers", line, marker: { ...marker, size, opacity: 1 }, connectgaps: false }];
    }
  }
}

function bandDirection(chart: ChartSpec): "x" | "y" {
  return isSideways(chart) ? "x" : "y";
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
  const { x, y, points } = grid(series);
  const text = points.map((row) => row.map((index) => (index === null ? "" : pointText(chart, series, index))));
  return {
    ...onColourBar,
    type: "heatmap",
    x: positions(chart.x, x),
    y: positions(chart.y, y),
    z: points.map((row) => row.map((index) => (index === null ? null : (series.colour[index] ?? null)))),
    // Plotly takes a grid of labels here, which its types do not know.
    hovertext: text as unknown as string[],
    customdata: points.map((row) => row.map((index) => (index === null ? "" : (profileAt(series, index) ?? "")))),
    hoverinfo: "text",
    hoverongaps: false,
  };
}
