import type { PlaceInput } from "@/api/generated";
import { nearestTurn, type Position, wrapped } from "@/components/map/view";

export type Tool = "box" | "polygon" | "line";

export const fewestCorners: Record<Tool, number> = { box: 2, polygon: 3, line: 2 };

const rounded = (degrees: number) => Math.round(degrees * 100) / 100;

/** A position as the server takes it, to the kilometre. */
export function tidy({ latitude, longitude }: Position): Position {
  return { latitude: rounded(Math.min(Math.max(latitude, -90), 90)), longitude: rounded(wrapped(longitude)) };
}

function between(from: Position, to: Position, share: number): Position {
  return { latitude: from.latitude + (to.latitude - from.latitude) * share, longitude: from.longitude + (to.longitude - from.longitude) * share };
}

/** Cuts a closed shape's edges into pieces of at most so many degrees. */
function cutEdges(corners: Position[], longest: number): Position[] {
  return corners.flatMap((from, index) => {
    const to = corners[(index + 1) % corners.length]!;
    const pieces = Math.max(1, Math.ceil(Math.max(Math.abs(to.longitude - from.longitude), Math.abs(to.latitude - from.latitude)) / longest));
    return Array.from({ length: pieces }, (_, piece) => between(from, to, piece / pieces));
  });
}

/** The place that some corners draw. Their longitudes are those of the screen, and so run on past 180°. */
export function placeOf(tool: Tool, corners: Position[]): PlaceInput {
  if (tool === "line") return { line: { points: corners.map(tidy) } };
  // The server takes each edge the short way round, which a long one was not drawn.
  if (tool === "polygon") return { polygon: cutEdges(corners, 170).map(tidy) };
  const [across, up] = [corners.map(({ longitude }) => longitude), corners.map((corner) => tidy(corner).latitude)];
  const [west, east] = [Math.min(...across), Math.max(...across)];
  const sides = east - west >= 359.99 ? { west: -180, east: 180 } : { west: rounded(wrapped(west)), east: rounded(wrapped(east)) };
  return { box: { ...sides, south: Math.min(...up), north: Math.max(...up) } };
}

const radian = Math.PI / 180;

/** Follows the great circle from one position up to, but without, another. */
function greatCircle(from: Position, to: Position): Position[] {
  const [a, b] = [from, to].map(({ latitude, longitude }) => {
    const [north, east] = [latitude * radian, longitude * radian];
    return [Math.cos(north) * Math.cos(east), Math.cos(north) * Math.sin(east), Math.sin(north)];
  }) as [number[], number[]];
  const steps = Math.ceil(32 * Math.hypot(...a.map((part, axis) => part - b[axis]!)));
  // Points of the chord, seen from the Earth's centre, lie on the arc.
  return Array.from({ length: steps }, (_, step) => {
    const [x = 0, y = 0, z = 0] = a.map((part, axis) => part + ((b[axis]! - part) * step) / steps);
    return { latitude: Math.atan2(z, Math.hypot(x, y)) / radian, longitude: Math.atan2(y, x) / radian };
  });
}

function unwrapped(points: Position[]): Position[] {
  let last = points[0]?.longitude ?? 0;
  return points.map(({ latitude, longitude }) => ({ latitude, longitude: (last = nearestTurn(longitude, last)) }));
}

/** A box's or polygon's edge, or a line, as the server understands it. Other places have none of their own. */
export function pathOf({ box, polygon, line }: PlaceInput): { points: Position[]; closed: boolean } | undefined {
  if (line) {
    const arcs = line.points.flatMap((point, index) => (index + 1 < line.points.length ? greatCircle(point, line.points[index + 1]!) : [point]));
    return { points: unwrapped(arcs), closed: false };
  }
  // On OpenStreetMap's projection, an edge that is straight in degrees bends.
  if (polygon?.length) return { points: cutEdges(unwrapped(polygon), 2), closed: true };
  if (!box) return undefined;
  const east = box.east < box.west ? box.east + 360 : box.east;
  const corners = [[box.south, box.west], [box.south, east], [box.north, east], [box.north, box.west]] as const;
  return { points: corners.map(([latitude, longitude]) => ({ latitude, longitude })), closed: true };
}
