import type { ChartSpec, Series } from "./spec";

export interface Palette {
  ink: string;
  soft: string;
  card: string;
  /** Behind maps and colour scales. On the dark theme it is light enough for a scale's darkest end to show. */
  sea: string;
  grid: string;
  guide: string;
  land: string;
  coast: string;
  /** For series that are told apart by colour. Neighbours differ under colour blindness too. */
  series: readonly [string, ...string[]];
  temperature: string;
  salinity: string;
  missing: string;
}

export const lightPalette: Palette = {
  ink: "#12303d",
  soft: "#526a74",
  card: "#ffffff",
  sea: "#ffffff",
  grid: "#12303d18",
  guide: "#a9b7bc",
  land: "#e7e8e1",
  coast: "#c4c9c2",
  series: ["#0a74b8", "#e08600", "#00936b", "#c4569a", "#4fb0e6", "#d1491f", "#6d54c4", "#8c8a12"],
  temperature: "#d63f2a",
  salinity: "#008a5e",
  missing: "#a9b7bc",
};

export const darkPalette: Palette = {
  ink: "#dde8ea",
  soft: "#8fa6b0",
  card: "#0e1f2a",
  sea: "#2f424e",
  grid: "#dde8ea14",
  guide: "#66808c",
  land: "#46555b",
  coast: "#5b6b71",
  series: ["#4db4f5", "#ffb03b", "#2fd1a0", "#f08cc6", "#b3e2fa", "#ff7d57", "#ab97f5", "#dcd955"],
  temperature: "#ff7a5e",
  salinity: "#2fd1a0",
  missing: "#5d7480",
};

// Quality flags and data modes keep one colour each in every chart: an index into Palette.series.
const categories: readonly [RegExp, number][] = [
  [/probably good/i, 4],
  [/probably bad/i, 1],
  [/\bgood\b|delayed/i, 0],
  [/\bbad\b/i, 5],
  [/adjusted|changed/i, 2],
  [/real.time/i, 1],
  [/estimated|interpolated/i, 6],
];

/** Chooses a series' colour: by its category, by its variable when it is alone, or else by its order. */
export function seriesColour(chart: ChartSpec, series: Series, palette: Palette): string {
  const nth = (index: number) => palette.series[index % palette.series.length] ?? palette.series[0];
  if (chart.kind === "QC_DASHBOARD") {
    const category = categories.find(([words]) => words.test(series.name));
    return category ? nth(category[1]) : palette.missing;
  }
  const names = seriesNames(chart);
  if (names.length === 1 && chart.kind !== "TS_DIAGRAM" && chart.kind !== "SCATTER") {
    const labels = `${chart.x.label} ${chart.y.label}`;
    if (/temperature/i.test(labels)) return palette.temperature;
    if (/salinity/i.test(labels)) return palette.salinity;
  }
  return nth(names.indexOf(series.name));
}

export function hasLegend(chart: ChartSpec): boolean {
  const entries = seriesNames(chart).length;
  return entries > 1 && entries <= 15;
}

export function repeatsColourInLegend(chart: ChartSpec, series: Series, palette: Palette): boolean {
  return hasLegend(chart) && seriesNames(chart).indexOf(series.name) >= palette.series.length;
}

/** Series of one name, such as a float's track and its dots, share a colour and an entry in the legend. */
function seriesNames(chart: ChartSpec): string[] {
  return [...new Set(chart.series.filter(({ mark }) => mark !== "GUIDE" && mark !== "CELLS").map(({ name }) => name))];
}
