import { type Axis, type ChartSpec, present, type Series, type Values } from "./spec";

/** Cells along one axis. Some are there only to hold a gap open. */
export interface Bins {
  edges: number[];
  binOf: Map<number, number>;
}

// Uneven steps, such as those of months, still make neighbours. A missing step does not.
const widestStep = 1.6;

function centres(values: Values): number[] {
  return [...new Set(present(values))].sort((a, b) => a - b);
}

function steps(values: Values): number[] {
  const sorted = centres(values);
  return sorted.slice(1).map((value, index) => value - sorted[index]!).sort((a, b) => a - b);
}

/** The width of a cell, or undefined where cells reach halfway to their neighbours, as standard depths do. */
function cellWidth(axis: Axis, values: Values): number | undefined {
  const sorted = steps(values);
  switch (axis.scale) {
    case "TIME":
      return sorted[Math.floor((sorted.length - 1) / 2)] ?? 86_400_000;
    case "LONGITUDE":
    case "LATITUDE":
      return Math.min(sorted[0] ?? 1, 1); // wider steps are gaps between cells of 1°
    case "CATEGORY":
      return 1;
    case "LINEAR":
      return undefined;
  }
}

function bins(values: Values, width: number | undefined): Bins {
  const sorted = centres(values);
  const edges: number[] = [];
  const binOf = new Map<number, number>();
  const touches = (a: number | undefined, b: number | undefined) =>
    a !== undefined && b !== undefined && (width === undefined || b - a <= width * widestStep);
  sorted.forEach((centre, index) => {
    const [before, after] = [sorted[index - 1], sorted[index + 1]];
    const half = (width ?? Math.abs((after ?? before ?? centre + 1) - centre)) / 2;
    if (!touches(before, centre)) edges.push(centre - half);
    binOf.set(centre, edges.length - 1);
    edges.push(after !== undefined && touches(centre, after) ? (centre + after) / 2 : centre + half);
  });
  return { edges, binOf };
}

/** Lays scattered cells on a grid. Each place in `points` holds an index into the series, or null. */
export function grid(chart: ChartSpec, series: Series): { x: number[]; y: number[]; points: (number | null)[][] } {
  const columns = bins(series.x, cellWidth(chart.x, series.x));
  const rows = bins(series.y, cellWidth(chart.y, series.y));
  const points = rows.edges.slice(1).map(() => columns.edges.slice(1).map((): number | null => null));
  series.x.forEach((x, index) => {
    const y = series.y[index];
    if (x !== null && y != null) points[rows.binOf.get(y)!]![columns.binOf.get(x)!] = index;
  });
  return { x: columns.edges, y: rows.edges, points };
}
