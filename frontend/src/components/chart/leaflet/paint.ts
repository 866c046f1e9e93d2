import { mapFont } from "@/components/map/basemap";
import type { MapColours } from "@/components/map/colours";
import { circle, eachPixel, pixelsApart, type Position, trace, type View, wrapped } from "@/components/map/view";
import { colourAt } from "../colour-bar";
import { inkOf, type Palette } from "../palette";
import { type ChartSpec, isLoose, type Series } from "../spec";

type Pen = CanvasRenderingContext2D;

/** Cells run on inland, as do the guides that outline a place, so the land is drawn over them. */
export const isUnderLand = ({ mark, ink }: Series) => mark === "CELLS" || (mark === "GUIDE" && !ink);

export function paintSeries(pen: Pen, view: View, chart: ChartSpec, series: Series, palette: Palette): void {
  const ink = inkOf(series, palette);
  if (series.mark === "CELLS") return paintCells(pen, view, chart, series);
  if (series.mark === "POINTS" && series.dashed) return paintRings(pen, view, chart, series, ink, palette);
  if (series.mark !== "POINTS") {
    pen.beginPath();
    trace(pen, view, series.x, series.y);
    Object.assign(pen, { strokeStyle: ink, lineWidth: series.mark === "GUIDE" && series.ink ? 1.5 : 1.1 });
    pen.setLineDash(series.dashed ? [3, 3] : []);
    pen.stroke();
    pen.setLineDash([]);
  }
  if (series.mark !== "GUIDE" && !series.dashed) paintDots(pen, view, chart, series, ink, palette);
}

function paintCells(pen: Pen, view: View, chart: ChartSpec, { x, y, width, height, colour }: Series): void {
  x.forEach((longitude, index) => {
    const [latitude, across, up, value] = [y[index], width[index], height[index], colour[index]];
    if (longitude === null || latitude == null || !across || !up || value == null || !chart.colour) return;
    pen.fillStyle = colourAt(chart.colour, value);
    const [top, bottom] = [Math.round(view.y(latitude + up / 2)), Math.round(view.y(latitude - up / 2))];
    eachPixel(view, longitude, latitude, (middle) => {
      const [left, right] = [-0.5, 0.5].map((side) => Math.round(middle + side * across * view.pixelsPerDegree)) as [number, number];
      pen.fillRect(left, top, Math.max(right - left, 2), Math.max(bottom - top, 2));
    });
  });
}

/** Rings empty the dots under them, unless those show a value. */
function paintRings(pen: Pen, view: View, chart: ChartSpec, { x, y }: Series, ink: string, palette: Palette): void {
  Object.assign(pen, { strokeStyle: ink, fillStyle: palette.card, lineWidth: 1 });
  x.forEach((longitude, index) =>
    eachPixel(view, longitude!, y[index]!, (across, down) => {
      circle(pen, across, down, chart.colour ? 5 : 3);
      if (!chart.colour) pen.fill();
      pen.stroke();
    }),
  );
}

function paintDots(pen: Pen, view: View, chart: ChartSpec, series: Series, ink: string, palette: Palette): void {
  const bar = series.colour.length > 0 ? chart.colour : null;
  const crowded = chart.series.reduce((points, other) => points + (other.mark === "GUIDE" ? 0 : other.x.length), 0) > 500;
  const radius = (series.mark === "LINE" && !bar ? 2.5 : 3.5) * (crowded && (bar || series.x.length > 20) ? 0.65 : 1);
  Object.assign(pen, { fillStyle: ink, strokeStyle: palette.guide, globalAlpha: series.quiet ? 0.6 : 1 });
  series.x.forEach((longitude, index) => {
    const [latitude, value] = [series.y[index], series.colour[index]];
    if (longitude === null || latitude == null) return;
    eachPixel(view, longitude, latitude, (x, y) => {
      if (bar && value == null) {
        // Any fill would read as a value.
        pen.lineWidth = 1;
        return pen.stroke(new Path2D(`M${x - radius} ${y - radius}l${2 * radius} ${2 * radius}m0 ${-2 * radius}l${-2 * radius} ${2 * radius}`));
      }
      circle(pen, x, y, radius);
      if (bar) Object.assign(pen, { fillStyle: colourAt(bar, value!), lineWidth: crowded ? 0.3 : 0.7 });
      pen.fill();
      // The outline keeps the ends of a colour scale visible on either theme.
      if (bar) pen.stroke();
    });
  });
  pen.globalAlpha = 1;
}

/** Each note takes the first corner of its point in which it is clear of the edges and of the notes before it. */
export function paintNotes(pen: Pen, view: View, chart: ChartSpec, colours: MapColours): void {
  Object.assign(pen, { font: mapFont(11, 600), textAlign: "left", textBaseline: "middle" });
  const taken: { left: number; right: number; middle: number }[] = [];
  const put = (text: string, x: number, y: number, steps: number[]) => {
    const width = pen.measureText(text).width;
    const places = steps.flatMap((down) => [x + 11, x - 11 - width].map((left) => ({ left, right: left + width, middle: y + down })));
    const isClear = ({ left, right, middle }: (typeof taken)[number]) =>
      left > 2 && right < view.width - 2 && middle > 8 && middle < view.height - 20 &&
      taken.every((other) => left > other.right || right < other.left || Math.abs(middle - other.middle) > 15);
    const place = places.find(isClear) ?? places[0]!;
    taken.push(place);
    pen.fillStyle = `${colours.halo}d9`;
    pen.fillRect(place.left - 3, place.middle - 8, width + 6, 15);
    pen.fillStyle = colours.ink;
    pen.fillText(text, place.left, place.middle);
  };
  for (const { text, x: longitude, y: latitude } of chart.annotations.filter((note) => !isLoose(note))) {
    if (longitude === null || latitude === null) {
      // A rule runs right across the map.
      const [x, y] = [longitude === null ? 36 : view.x(longitude), latitude === null ? 4 : view.y(latitude)];
      pen.fillStyle = colours.soft;
      if (longitude !== null) pen.fillRect(x, 0, 1, view.height);
      if (latitude !== null) pen.fillRect(0, y, view.width, 1);
      put(text, x, y, [10, 24, 38]);
      continue;
    }
    eachPixel(view, longitude, latitude, (x, y) => {
      circle(pen, x, y, 5.5);
      for (const [strokeStyle, lineWidth] of [[colours.halo, 3], [colours.ink, 1.2]]) Object.assign(pen, { strokeStyle, lineWidth }).stroke();
      put(text, x, y, [-10, 10, -26, 26]);
    });
  }
}

export interface Hit {
  series: Series;
  index: number;
}

/** The dot nearest to a position, if one is within reach, or else the cell that holds it. */
export function hitAt(view: View, chart: ChartSpec, at: Position, reach: number): Hit | undefined {
  let hit: Hit | undefined;
  for (const series of chart.series) {
    if (series.mark === "GUIDE" || series.dashed) continue;
    series.x.forEach((longitude, index) => {
      const latitude = series.y[index];
      if (longitude === null || latitude == null) return;
      if (series.mark === "CELLS") {
        const inside = Math.abs(wrapped(longitude - at.longitude)) <= series.width[index]! / 2 && Math.abs(latitude - at.latitude) <= series.height[index]! / 2;
        if (inside) hit ??= { series, index };
        return;
      }
      const pixels = pixelsApart(view, at, longitude, latitude);
      if (pixels <= reach) [hit, reach] = [{ series, index }, pixels];
    });
  }
  return hit;
}
