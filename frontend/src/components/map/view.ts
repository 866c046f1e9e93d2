/** Degrees, with west less than east: longitudes run on past 180°. */
export interface Box {
  west: number;
  south: number;
  east: number;
  north: number;
}

export interface Position {
  latitude: number;
  longitude: number;
}

/** Places degrees on the screen, in pixels from the map's top left corner. Its box is all that is painted, margins too. */
export interface View extends Box {
  x: (longitude: number) => number;
  y: (latitude: number) => number;
  /** The size of the part that shows. */
  width: number;
  height: number;
  pixelsPerDegree: number;
}

export type Painter = (pen: CanvasRenderingContext2D, view: View) => void;

/** Null is a gap. */
type Degrees = readonly (number | null)[];

export function wrapped(longitude: number): number {
  return longitude - 360 * Math.round(longitude / 360);
}

/** The copy of a longitude, whole turns away, that is nearest to another. */
export function nearestTurn(longitude: number, to: number): number {
  return to + wrapped(longitude - to);
}

/** The whole turns by which something must be moved to show in the view, since the map repeats. */
export function turnsInView(view: View, west: number, east: number): number[] {
  const turns = [];
  for (let turn = 360 * Math.ceil((view.west - east) / 360); west + turn <= view.east; turn += 360) turns.push(turn);
  return turns;
}

/** Adds a line to the pen's path, once for each turn of the Earth in which it shows. */
export function trace(pen: CanvasRenderingContext2D, view: View, longitudes: Degrees, latitudes: Degrees): void {
  let [west, east] = [Infinity, -Infinity];
  for (const longitude of longitudes) if (longitude !== null) [west, east] = [Math.min(west, longitude), Math.max(east, longitude)];
  for (const turn of turnsInView(view, west, east)) {
    let joined = false;
    longitudes.forEach((longitude, index) => {
      const latitude = latitudes[index];
      if (longitude !== null && latitude != null) pen[joined ? "lineTo" : "moveTo"](view.x(longitude + turn), view.y(latitude));
      joined = longitude !== null && latitude != null;
    });
  }
}

/** Calls back with each pixel at which a position shows. */
export function eachPixel(view: View, longitude: number, latitude: number, at: (x: number, y: number) => void): void {
  if (latitude < view.south || latitude > view.north) return;
  for (let turned = longitude + 360 * Math.ceil((view.west - longitude) / 360); turned <= view.east; turned += 360) {
    at(view.x(turned), view.y(latitude));
  }
}

export function circle(pen: CanvasRenderingContext2D, x: number, y: number, radius: number): void {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

/** How many pixels lie between two positions, the short way round. */
export function pixelsApart(view: View, from: Position, longitude: number, latitude: number): number {
  const [across, down] = [wrapped(longitude - from.longitude) * view.pixelsPerDegree, view.y(latitude) - view.y(from.latitude)];
  return Math.sqrt(across * across + down * down);
}
