import type { Layout } from "plotly.js";
import { formatNumber } from "@/lib/format";
import { axisLayout, dataRange } from "./axes";
import { notes } from "./notes";
import type { Palette } from "./palette";
import { type ChartSpec, type ColourBar, isMap, legendEntries } from "./spec";
import { axisTitle } from "./text";
import { seriesTraces, type Trace } from "./traces";

function colourAxis(bar: ColourBar) {
  const width = bar.max - bar.min;
  const power = 10 ** Math.floor(Math.log10(width / 6));
  const step = power * ([1, 2, 5].find((size) => width / (size * power) <= 6) ?? 10);
  const decimals = Math.max(0, -Math.floor(Math.log10(step)));
  // Round values, less any that would run into the label of an end that values pass.
  const ticks = Array.from({ length: 7 }, (_, index) => (Math.ceil(bar.min / step) + index) * step)
    .filter((value) => value >= bar.min + (bar.under ? width / 12 : 0) && value <= bar.max - (bar.over ? width / 12 : 0))
    .map((value) => ({ value, text: formatNumber(value, decimals) }));
  if (bar.under) ticks.unshift({ value: bar.min, text: `≤ ${formatNumber(bar.min, decimals + 1)}` });
  if (bar.over) ticks.push({ value: bar.max, text: `≥ ${formatNumber(bar.max, decimals + 1)}` });
  const [tickvals, ticktext] = [ticks.map(({ value }) => value), ticks.map(({ text }) => text)];
  return {
    colorscale: bar.stops.map((colour, index) => [index / (bar.stops.length - 1), colour]),
    cmin: bar.min,
    cmax: bar.max,
    colorbar: { title: { text: axisTitle(bar), side: "right" }, thickness: 10, outlinewidth: 0, xpad: 6, tickvals, ticktext },
  };
}

function background(chart: ChartSpec, palette: Palette): string {
  if (!isMap(chart) && chart.series.some(({ mark }) => mark === "CELLS")) return palette.blank;
  return chart.colour || isMap(chart) ? palette.sea : palette.card;
}

/** Turns a chart into Plotly's traces and layout. */
export function figure(chart: ChartSpec, palette: Palette): { data: Trace[]; layout: Partial<Layout> } {
  const entries = legendEntries(chart);
  const xaxis = axisLayout(chart, "x", palette);
  const yaxis = axisLayout(chart, "y", palette);
  if (isMap(chart)) {
    // A degree of longitude shrinks with latitude. The cap keeps polar maps from turning into slivers.
    const [south, north] = dataRange(chart, "y");
    const latitude = Math.min(Math.abs(south + north) / 2, 65);
    Object.assign(xaxis, { title: chart.x.label === "Longitude" ? undefined : xaxis.title, mirror: true });
    Object.assign(yaxis, { title: chart.y.label === "Latitude" ? undefined : yaxis.title, mirror: true });
    Object.assign(yaxis, { scaleanchor: "x", scaleratio: 1 / Math.cos((latitude * Math.PI) / 180) });
  }
  // A profile's axis takes the top, so its legend goes below. A long legend scrolls.
  const legendPlace = chart.x.opposite ? ({ y: -0.02, yanchor: "top" } as const) : ({ y: 1.02, yanchor: "bottom" } as const);
  const legend = { orientation: "h", x: 0, traceorder: "normal", itemsizing: "constant", maxheight: 0.3, ...legendPlace } as const;
  const layout: Partial<Layout> = {
    xaxis,
    yaxis,
    margin: { l: 8, r: 12, t: 12, b: 8 },
    paper_bgcolor: "rgba(0,0,0,0)",
    plot_bgcolor: background(chart, palette),
    font: { family: "Instrument Sans Variable, system-ui, sans-serif", size: 12, color: palette.soft },
    hovermode: "closest",
    hoverlabel: { bgcolor: palette.card, bordercolor: palette.guide, font: { color: palette.ink, size: 12 }, align: "left" },
    showlegend: entries.length > 0,
    legend,
    barmode: chart.kind === "QC_DASHBOARD" ? "stack" : "group",
    bargap: chart.kind === "HISTOGRAM" ? 0.04 : 0.35,
    ...notes(chart, palette),
    ...(chart.colour && { coloraxis: colourAxis(chart.colour) }),
  };
  return { data: chart.series.flatMap((series) => seriesTraces(chart, series, entries.includes(series), palette)), layout };
}
