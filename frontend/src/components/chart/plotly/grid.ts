import type { Series, Values } from "../spec";

/** The edges of a series' cells along one axis, and for each cell the first and last edge that it has. */
function edgesOf(centres: Values, sizes: Values): { edges: number[]; spans: [number, number][] } {
  const ends = centres.map((centre, index) => [-0.5, 0.5].map((side) => (centre ?? 0) + side * (sizes[index] ?? 0)));
  const sorted = [...new Set(ends.flat())].sort((a, b) => a - b);
  // Neighbours share an edge, but for rounding.
  const tolerance = ((sorted.at(-1) ?? 0) - (sorted[0] ?? 0)) * 1e-9;
  const edges: number[] = [];
  const indexOf = new Map<number, number>();
  for (const end of sorted) {
    if (end - (edges.at(-1) ?? -Infinity) > tolerance) edges.push(end);
    indexOf.set(end, edges.length - 1);
  }
  return { edges, spans: ends.map(([from, to]) => [indexOf.get(from!)!, indexOf.get(to!)!]) };
}

/** Lays cells on the grid that Plotly needs. Each place in `points` holds an index into the series, or null in a gap. */
export function grid(series: Series): { x: number[]; y: number[]; points: (number | null)[][] } {
  const columns = edgesOf(series.x, series.width);
  const rows = edgesOf(series.y, series.height);
  const points = rows.edges.slice(1).map(() => columns.edges.slice(1).map((): number | null => null));
  rows.spans.forEach((span, index) => {
    for (const row of points.slice(...span)) row.fill(index, ...columns.spans[index]!);
  });
  return { x: columns.edges, y: rows.edges, points };
}
