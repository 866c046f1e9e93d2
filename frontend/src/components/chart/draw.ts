// Everything that needs Plotly is reached through this module, which loads with the first chart.
import bar from "plotly.js/lib/bar";
import Plotly from "plotly.js/lib/core";
import heatmap from "plotly.js/lib/heatmap";
import { dataRange } from "./axes";
import { figure } from "./figure";
import { landTrace } from "./land";
import { darkPalette, lightPalette } from "./palette";
import { type ChartSpec, isMap } from "./spec";

Plotly.register([bar, heatmap]);

export interface Display {
  dark: boolean;
  /** On a touch screen, a drag scrolls the page rather than zooming the chart. */
  touch: boolean;
}

/** Draws a chart and keeps it fitted to its element, until the signal aborts. */
export async function draw(element: HTMLElement, chart: ChartSpec, display: Display, signal: AbortSignal): Promise<void> {
  const palette = display.dark ? darkPalette : lightPalette;
  const { data, layout } = figure(chart, palette);
  if (isMap(chart)) {
    // A place's outline runs on inland, where the land hides it.
    const outlines = chart.series.filter(({ mark, ink }) => mark === "GUIDE" && !ink).length;
    data.splice(outlines, 0, await landTrace(dataRange(chart, "x"), dataRange(chart, "y"), palette));
  }
  if (signal.aborted) return;

  const resizes = new ResizeObserver(() => void Plotly.Plots.resize(element));
  signal.addEventListener("abort", () => {
    resizes.disconnect();
    Plotly.purge(element);
  });
  const config = { displayModeBar: false, doubleClick: "reset", showAxisDragHandles: false } as const;
  await Plotly.newPlot(element, data, { ...layout, dragmode: display.touch ? false : "zoom" }, config);
  if (!signal.aborted) resizes.observe(element);
}
