import type { InventoryQuery } from "@/api/generated";
import type { Axis, ChartSpec, Series } from "@/components/chart/spec";

type Inventory = InventoryQuery["inventory"];

const axis = (label: string, scale: Axis["scale"], min: number | null = null): Axis => ({
  label, scale, min, max: null, unit: "", reversed: false, opposite: false, categories: [], stations: [],
});

const series = (parts: Pick<Series, "mark" | "x" | "y"> & Partial<Series>): Series => ({
  name: "Profiles", ink: "", dashed: false, quiet: false, low: [], high: [], colour: [], width: [], height: [], counts: [], labels: [], profiles: [], ...parts,
});

// Even the palest stands out from the sea of both themes.
const stops = ["#f2c14e", "#8fbf6f", "#2fa198", "#2672a8", "#5b4aa8"];

export function cellMap({ cells }: Inventory, kind: string): ChartSpec {
  const counts = cells.map(({ profiles }) => profiles);
  // A float that stays in one cell would flatten the rest.
  const max = Math.max(2, counts.toSorted((a, b) => a - b)[Math.ceil(0.95 * (counts.length - 1))] ?? 0);
  const drawn = series({
    mark: "CELLS",
    x: cells.map(({ box }) => (box.west + box.east) / 2),
    y: cells.map(({ box }) => (box.south + box.north) / 2),
    width: cells.map(({ box }) => box.east - box.west),
    height: cells.map(({ box }) => box.north - box.south),
    colour: counts,
  });
  return {
    kind: "HEATMAP",
    library: "LEAFLET",
    title: "Where",
    caption: `${kind} in each cell of 5° by 5°.`,
    x: axis("Longitude", "LONGITUDE"),
    y: axis("Latitude", "LATITUDE"),
    colour: { label: "Profiles", unit: "", min: 0, max, stops, under: false, over: counts.some((count) => count > max) },
    annotations: [],
    series: [drawn],
  };
}

const day = 86_400_000;

export function monthBars({ months }: Inventory, kind: string): ChartSpec {
  const drawn = series({
    mark: "BARS",
    ink: "#2f86b8",
    x: months.map(({ start }) => Date.parse(start) + 14 * day),
    y: months.map(({ profiles }) => profiles),
    width: months.map(() => 28 * day),
    labels: months.map(({ start }) => start.slice(0, 7)),
  });
  return { kind: "BARS", library: "PLOTLY", title: "When", caption: `${kind} in each month.`, x: axis("Month", "TIME"), y: axis("Profiles", "LINEAR", 0), colour: null, annotations: [], series: [drawn] };
}
