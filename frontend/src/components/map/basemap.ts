import { latitudeText, longitudeText } from "@/lib/degrees";
import type { MapColours } from "./colours";
import type { Land } from "./land";
import { turnsInView, type View } from "./view";

type Pen = CanvasRenderingContext2D;

export function paintLand(pen: Pen, view: View, land: Land, colours: MapColours): void {
  pen.beginPath();
  for (const { x, y, bounds } of land) {
    if (bounds.north < view.south || bounds.south > view.north) continue;
    for (const turn of turnsInView(view, bounds.west, bounds.east)) {
      x.forEach((longitude, index) => pen[index === 0 ? "moveTo" : "lineTo"](view.x(longitude + turn), view.y(y[index]!)));
    }
  }
  pen.fillStyle = colours.land;
  pen.fill("evenodd");
  pen.strokeStyle = colours.coast;
  pen.lineWidth = 1 / devicePixelRatio; // A hairline is several times quicker to draw than any wider one.
  pen.stroke();
}

function gridLines(view: View): { meridians: number[]; parallels: number[] } {
  const step = [0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 30].find((degrees) => degrees * view.pixelsPerDegree >= 64) ?? 60;
  const between = (low: number, high: number) =>
    Array.from({ length: Math.floor(high / step) - Math.ceil(low / step) + 1 }, (_, index) => (Math.ceil(low / step) + index) * step);
  return { meridians: between(view.west, view.east), parallels: between(Math.max(view.south, -89), Math.min(view.north, 89)) };
}

export function paintSea(pen: Pen, view: View, colours: MapColours): void {
  const [left, top] = [view.x(view.west), view.y(view.north)];
  const [width, height] = [view.x(view.east) - left, view.y(view.south) - top];
  pen.fillStyle = colours.sea;
  pen.fillRect(left, top, width, height);
  const { meridians, parallels } = gridLines(view);
  pen.fillStyle = colours.grid;
  for (const longitude of meridians) pen.fillRect(Math.round(view.x(longitude)), top, 1, height);
  for (const latitude of parallels) pen.fillRect(left, Math.round(view.y(latitude)), width, 1);
}

/** Writes with a halo, so that the words can be read over anything. */
function write(pen: Pen, text: string, x: number, y: number, colour: string, halo: string): void {
  Object.assign(pen, { strokeStyle: halo, fillStyle: colour, lineWidth: 3, lineJoin: "round" });
  pen.strokeText(text, x, y);
  pen.fillText(text, x, y);
}

export const mapFont = (pixels: number, weight = 400) => `${weight} ${pixels}px "Instrument Sans Variable", system-ui, sans-serif`;

export function labelGrid(pen: Pen, view: View, colours: MapColours): void {
  const { meridians, parallels } = gridLines(view);
  const bottom = Math.min(view.height, view.y(view.south));
  Object.assign(pen, { font: mapFont(10), textAlign: "center", textBaseline: "middle" });
  for (const longitude of meridians) {
    const x = view.x(longitude);
    if (x > 20 && x < view.width - 20) write(pen, longitudeText(longitude), x, bottom - 9, colours.soft, colours.sea);
  }
  pen.textAlign = "left";
  for (const latitude of parallels) {
    const y = view.y(latitude);
    if (y > 8 && y < bottom - 24) write(pen, latitudeText(latitude), 5, y, colours.soft, colours.sea);
  }
}
