import { feature } from "topojson-client";
import type { GeometryCollection, Topology } from "topojson-specification";
import coarse from "world-atlas/land-110m.json?url";
import fine from "world-atlas/land-50m.json?url";
import type { Box } from "./view";

export interface Ring {
  x: number[];
  y: number[];
}

export type Land = (Ring & { bounds: Box })[];

/** The atlas jumps from 180° to −180° within a ring, which would draw stripes. This runs on past 180° instead. */
export function unwrap(points: readonly number[][]): Ring {
  const ring: Ring = { x: [], y: [] };
  for (const [longitude = 0, latitude = 0] of points) {
    const before = ring.x.at(-1) ?? longitude;
    ring.x.push(longitude + 360 * Math.round((before - longitude) / 360));
    ring.y.push(latitude);
  }
  const [first = 0, last = 0] = [ring.x[0], ring.x.at(-1)];
  // Only Antarctica goes right round the Earth. It closes through the pole.
  if (Math.abs(last - first) > 180) {
    ring.x.push(last, first);
    ring.y.push(-90, -90);
  }
  return ring;
}

async function fetchLand(url: string): Promise<Land> {
  const atlas = (await (await fetch(url)).json()) as Topology<{ land: GeometryCollection }>;
  return feature(atlas, atlas.objects.land)
    .features.flatMap(({ geometry }) => (geometry.type === "MultiPolygon" ? geometry.coordinates.flat().map(unwrap) : []))
    .map(({ x, y }) => ({ x, y, bounds: { west: Math.min(...x), east: Math.max(...x), south: Math.min(...y), north: Math.max(...y) } }));
}

const atlases = { coarse, fine };
const requested = new Map<string, Promise<Land>>();

/** Natural Earth's land, at 1:110 million or 1:50 million. Every map shares one copy. */
export function loadLand(detail: keyof typeof atlases): Promise<Land> {
  if (!requested.has(detail)) {
    const land = fetchLand(atlases[detail]);
    requested.set(detail, land);
    land.catch(() => requested.delete(detail));
  }
  return requested.get(detail)!;
}
