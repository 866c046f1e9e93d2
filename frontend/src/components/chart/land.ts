import { feature } from "topojson-client";
import type { GeometryCollection, Topology } from "topojson-specification";
import coarseLand from "world-atlas/land-110m.json?url";
import fineLand from "world-atlas/land-50m.json?url";
import { extent, type Range } from "./axes";
import type { Palette } from "./palette";
import type { Trace } from "./traces";

export interface Ring {
  x: number[];
  y: number[];
}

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

async function fetchRings(url: string): Promise<Ring[]> {
  const atlas = (await (await fetch(url)).json()) as Topology<{ land: GeometryCollection }>;
  return feature(atlas, atlas.objects.land).features.flatMap(({ geometry }) =>
    geometry.type === "MultiPolygon" ? geometry.coordinates.flat().map(unwrap) : [],
  );
}

const atlases = new Map<string, Ring[]>();

/** Draws the land in and around a view. A map keeps its aspect, so it may show more than it was asked to. */
export async function landTrace([west, east]: Range, [south, north]: Range, palette: Palette): Promise<Trace> {
  const span = Math.max(east - west, north - south);
  const url = span > 90 ? coarseLand : fineLand;
  const rings = atlases.get(url) ?? (await fetchRings(url));
  atlases.set(url, rings);

  const reach = Math.min(3 * span, 360);
  const x: (number | null)[] = [];
  const y: (number | null)[] = [];
  for (const ring of rings) {
    const [left, right] = extent(ring.x);
    const [bottom, top] = extent(ring.y);
    if (top < south - reach || bottom > north + reach) continue;
    for (let shift = 360 * Math.ceil((west - reach - right) / 360); left + shift <= east + reach; shift += 360) {
      x.push(...ring.x.map((longitude) => longitude + shift), null);
      y.push(...ring.y, null);
    }
  }
  const line = { color: palette.coast, width: 0.6 };
  return { x, y, mode: "lines", fill: "toself", fillcolor: palette.land, line, hoverinfo: "skip", showlegend: false };
}
