import L from "leaflet";
import "leaflet/dist/leaflet.css";
import "./map.css";
import { useCallback, useEffect, useEffectEvent, useState } from "react";
import { type Land, loadLand } from "./land";
import { Sheet } from "./sheet";
import type { Box, Painter } from "./view";

export interface MapOptions {
  /** The latitude at which shapes are true, or "streets" for OpenStreetMap's tiles in their Mercator projection. */
  projection: number | "streets";
  /** In a page that scrolls, the wheel and a finger move the page. */
  embedded: boolean;
}

export interface SeaMap {
  leaflet: L.Map;
  /** The data, and over it what changes with the pointer. */
  base: Sheet;
  top: Sheet;
}

function equirectangular(trueAt: number): L.CRS {
  const shrink = Math.cos((Math.min(Math.abs(trueAt), 65) * Math.PI) / 180); // The cap keeps polar maps from turning into slivers.
  return L.Util.extend({}, L.CRS.EPSG4326, { transformation: new L.Transformation(shrink / 180, 1, -1 / 180, 0.5) });
}

function create(element: HTMLElement, { projection, embedded }: MapOptions): SeaMap {
  const streets = projection === "streets";
  const animated = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  const leaflet = L.map(element, {
    crs: streets ? L.CRS.EPSG3857 : equirectangular(projection),
    center: [0, 0],
    zoom: 1,
    minZoom: streets ? 0 : -1,
    maxZoom: streets ? 14 : 10,
    zoomSnap: 0,
    maxBounds: L.latLngBounds([-90, -900], [90, 900]),
    maxBoundsViscosity: 1,
    zoomControl: false,
    attributionControl: false,
    trackResize: false,
    scrollWheelZoom: !embedded,
    dragging: !embedded || !matchMedia("(pointer: coarse)").matches,
    zoomAnimation: animated,
    fadeAnimation: animated,
    inertia: animated,
  });
  // OpenStreetMap's policy asks for a Referer, which the server's own policy would withhold.
  if (streets) L.tileLayer("https://tile.openstreetmap.org/{z}/{x}/{y}.png", { referrerPolicy: "strict-origin" }).addTo(leaflet);
  return { leaflet, base: new Sheet(leaflet), top: new Sheet(leaflet) };
}

/** Makes a map of the element that `attach` is given to. To change the options, mount the component anew. */
export function useSeaMap(options: MapOptions): { map: SeaMap | undefined; attach: (element: HTMLDivElement) => () => void } {
  const [map, setMap] = useState<SeaMap>();
  const [first] = useState(options);
  const attach = useCallback(
    (element: HTMLDivElement) => {
      const created = create(element, first);
      const resizes = new ResizeObserver(() => created.leaflet.invalidateSize({ animate: false }));
      resizes.observe(element);
      setMap(created);
      return () => {
        resizes.disconnect();
        // A zoom that is under way ends on a timer, which would find the map gone.
        created.leaflet.stop().off("moveend resize");
        for (const sheet of [created.base, created.top]) sheet.paint(undefined);
        setTimeout(() => created.leaflet.remove(), 300);
      };
    },
    [first],
  );
  return { map, attach };
}

export function showBox(map: SeaMap, { west, south, east, north }: Box, padding = 0, maxZoom?: number): void {
  map.leaflet.fitBounds(L.latLngBounds([south, west], [north, east]), { animate: false, padding: [padding, padding], maxZoom });
}

export function usePainter(sheet: Sheet | undefined, painter: Painter | undefined): void {
  useEffect(() => sheet?.paint(painter), [sheet, painter]);
}

type Events = Required<L.LeafletEventHandlerFnMap>;

export function useMapEvent<Name extends keyof Events>(map: SeaMap | undefined, name: Name, handler: (event: Parameters<Events[Name]>[0]) => void): void {
  const handle = useEffectEvent(handler);
  useEffect(() => {
    const listener = (event: L.LeafletEvent) => handle(event);
    map?.leaflet.on(name as string, listener);
    return () => void map?.leaflet.off(name as string, listener);
  }, [map, name]);
}

/** The land at the detail that suits the zoom. A map can do without, so it is "failed" and no error when it does not load. */
export function useLand(map: SeaMap | undefined): Land | "failed" | undefined {
  const [land, setLand] = useState<Land | "failed">();
  useEffect(() => {
    let latest: Promise<Land> | undefined;
    const load = () => {
      const wanted = (latest = loadLand(map!.leaflet.getZoom() > 2.2 ? "fine" : "coarse"));
      wanted.then(
        (loaded) => wanted === latest && setLand(loaded),
        () => setLand((before) => before ?? "failed"),
      );
    };
    if (map) load();
    map?.leaflet.on("moveend", load);
    return () => void map?.leaflet.off("moveend", load);
  }, [map]);
  return land;
}
