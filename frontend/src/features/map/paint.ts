import type { PlaceInput, PlaceOutlineQuery } from "@/api/generated";
import type { MapColours } from "@/components/map/colours";
import { circle, eachPixel, type Position, trace, type View } from "@/components/map/view";
import { pathOf } from "./shapes";

type Pen = CanvasRenderingContext2D;

export type Outline = PlaceOutlineQuery["outline"];

function tracePoints(pen: Pen, view: View, points: readonly Position[]): void {
  trace(pen, view, points.map(({ longitude }) => longitude), points.map(({ latitude }) => latitude));
}

export function paintOutline(pen: Pen, view: View, { lines }: Outline, colour: string, width: number): void {
  pen.beginPath();
  for (const line of lines) tracePoints(pen, view, line);
  Object.assign(pen, { strokeStyle: colour, lineWidth: width, lineJoin: "round" });
  pen.stroke();
}

/** Paints a place that was drawn, or is being drawn, with a handle on each of the given corners. */
export function paintPlace(pen: Pen, view: View, place: PlaceInput, corners: readonly Position[], colours: MapColours): void {
  const path = pathOf(place);
  Object.assign(pen, { strokeStyle: colours.accent, fillStyle: `${colours.accent}22`, lineWidth: 2, lineJoin: "round" });
  if (path) {
    pen.beginPath();
    tracePoints(pen, view, path.closed ? [...path.points, path.points[0]!] : path.points);
    if (path.closed) pen.fill();
    pen.stroke();
  }
  pen.fillStyle = colours.halo;
  for (const { longitude, latitude } of corners) {
    eachPixel(view, longitude, latitude, (x, y) => {
      circle(pen, x, y, 4);
      pen.fill();
      pen.stroke();
    });
  }
}
