import type { Layout } from "plotly.js";
import { withUnit } from "@/lib/format";
import { colourTicks } from "../colour-bar";
import { axisLayout } from "./axes";
import { notes } from "./notes";
import type { Palette } from "../palette";
import { type ChartSpec, type ColourBar, legendEntries } from "../spec";
import { plain } from "./text";
import { seriesTraces, type Trace } from "./traces";

function colourAxis(bar: ColourBar) {
  const ticks = colourTicks(bar);
  const [tickvals, ticktext] = [ticks.map(({ value }) => value), ticks.map(({ text }) => text)];
  return {
    colorscale: bar.stops.map((colour, index) => [index / (bar.stops.length - 1), colour]),
    cmin: bar.min,
    cmax: bar.max,
    colorbar: { title: { text: plain(withUnit(bar.label, bar.unit)), side: "right", font: { size: 12 } }, thickness: 10, outlinewidth: 0, xpad: 6, tickvals, ticktext },
  };
}

function background(chart: ChartSpec, palette: Palette): string {
  if (chart.series.some(({ mark }) => mark === "CELLS")) return palette.blank;
  return chart.colour ? palette.sea : palette.card;
}

/** Turns a chart into Plotly's traces and layout. */
export function figure(chart: ChartSpec, palette: Palette): { data: Trace[]; layout: Partial<Layout> } {
  const entries = legendEntries(chart);
  const xaxis = axisLayout(chart, "x", palette);
  const yaxis = axisLayout(chart, "y", palette);
  // A profile's axis takes the top, so its legend goes below. A long legend scrolls.
  const legendPlace = chart.x.opposite ? ({ y: -0.02, yanchor: "top" } as const) : ({ y: 1.02, yanchor: "bottom" } as const);
  const legend = { orientation: "h", x: 0, traceorder: "normal", maxheight: 0.3, ...legendPlace } as const;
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
