import L from "leaflet";
import type { Painter, View } from "./view";

/** The share of the map's size that is painted beyond each side, so that a drag moves a finished picture. */
const margin = 0.15;

/** The pixels to paint, which stop at the poles. */
function paintedPixels(map: L.Map): L.Bounds {
  const { min, max } = map.getPixelBounds().pad(margin);
  const [top, bottom] = [90, -90].map((latitude) => map.project([latitude, 0]).y) as [number, number];
  return L.bounds(L.point(min!.x, Math.max(min!.y, top)).round(), L.point(max!.x, Math.min(max!.y, bottom)).round());
}

export function viewOf(map: L.Map): View {
  const [corner, size, painted] = [map.getPixelBounds().min!, map.getSize(), paintedPixels(map)];
  const [zoom, crs] = [map.getZoom(), map.options.crs!];
  const [northWest, southEast] = [map.unproject(painted.min!), map.unproject(painted.max!)];
  const origin = map.project([0, 0]);
  const [pixelsPerDegree, pixelsNorth] = [map.project([0, 1]).x - origin.x, origin.y - map.project([1, 0]).y];
  return {
    west: northWest.lng,
    north: northWest.lat,
    east: southEast.lng,
    south: southEast.lat,
    x: (longitude) => origin.x - corner.x + longitude * pixelsPerDegree,
    y:
      crs === L.CRS.EPSG3857
        ? (latitude) => crs.latLngToPoint(L.latLng(latitude, 0), zoom).y - corner.y
        : (latitude) => origin.y - corner.y - latitude * pixelsNorth,
    width: size.x,
    height: size.y,
    pixelsPerDegree,
  };
}

/** One canvas over a map. Leaflet moves and scales it during a gesture, and it is painted again afterwards. */
export class Sheet {
  private readonly canvas = document.createElement("canvas");
  // This overlay positions whatever element it is given.
  private readonly overlay = L.svgOverlay(this.canvas as unknown as SVGElement, L.latLngBounds([0, 0], [0, 0]));
  private painter: Painter | undefined;
  private frame = 0;

  constructor(private readonly map: L.Map) {
    this.overlay.addTo(map);
    map.on("moveend resize", () => this.repaint());
    map.on("drag", () => {
      const [painted, shown] = [this.overlay.getBounds(), map.getBounds()];
      if (shown.getWest() < painted.getWest() || shown.getEast() > painted.getEast()) this.repaint();
      else if (Math.max(shown.getSouth(), -85) < painted.getSouth() || Math.min(shown.getNorth(), 85) > painted.getNorth()) this.repaint();
    });
    map.on("unload", () => this.paint(undefined));
  }

  paint(painter: Painter | undefined): void {
    this.painter = painter;
    this.repaint();
  }

  private repaint(): void {
    cancelAnimationFrame(this.frame);
    if (this.painter) this.frame = requestAnimationFrame(() => this.draw());
    else this.canvas.width = 0;
  }

  private draw(): void {
    const { map, canvas } = this;
    const [painted, scale] = [paintedPixels(map), Math.min(devicePixelRatio, 2)];
    const [size, offset] = [painted.getSize().multiplyBy(scale), map.getPixelBounds().min!.subtract(painted.min!)];
    [canvas.width, canvas.height] = [size.x, size.y];
    this.overlay.setBounds(L.latLngBounds(map.unproject(painted.min!), map.unproject(painted.max!)));
    const pen = canvas.getContext("2d")!;
    pen.setTransform(scale, 0, 0, scale, offset.x * scale, offset.y * scale);
    this.painter?.(pen, viewOf(map));
  }
}
