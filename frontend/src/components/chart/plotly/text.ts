import type { ChartSpec, Series } from "../spec";
import { pointLines } from "../text";

/** Plotly reads tags and entities in every label, so text from the server goes through here. */
export function plain(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

export function pointText(chart: ChartSpec, series: Series, index: number): string {
  return pointLines(chart, series, index).map(plain).join("<br>");
}
