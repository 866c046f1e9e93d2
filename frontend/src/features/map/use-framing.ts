import { useEffect, useEffectEvent, useRef } from "react";
import type { PlaceInput } from "@/api/generated";
import { type SeaMap, showBox, useMapEvent } from "@/components/map/sea-map";
import { type Box, nearestTurn, type Position } from "@/components/map/view";
import { boxAround, type Fleet, meanLongitude } from "./fleet";
import type { Outline } from "./paint";
import { pathOf } from "./shapes";
import { useMapState } from "./store";

const boxOf = (points: Position[]) => boxAround({ longitudes: points.map(({ longitude }) => nearestTurn(longitude, 0)), latitudes: points.map(({ latitude }) => latitude) });

/** Enough points of a box that its width is not taken for the gap outside it. */
function samples({ west, south, east, north }: Box): Position[] {
  return Array.from({ length: 13 }, (_, step) => ({ longitude: west + ((east - west) * step) / 12, latitude: step % 2 ? south : north }));
}

/** Keeps the map from being zoomed out until the poles are inside it. */
function fillHeight({ leaflet }: SeaMap): void {
  const earth = leaflet.project([-90, 0], 0).y - leaflet.project([90, 0], 0).y;
  const least = leaflet.getScaleZoom(leaflet.getSize().y / earth, 0);
  // An animated zoom would swallow the framing that follows.
  if (leaflet.getZoom() < least) leaflet.setZoom(least, { animate: false });
  leaflet.setMinZoom(least);
}

/**
 * Opens the map on a new region in question, else as it was left, else on the fleet, and then brings into view a choice
 * that was made off the map. Returns a function that shows the whole fleet.
 */
export function useFraming(map: SeaMap | undefined, fleet: Fleet | undefined, region: readonly PlaceInput[], edges: Outline[] | undefined): () => void {
  const opened = useRef(false);
  const showFleet = () => {
    if (!map || !fleet) return;
    const box = boxAround(fleet);
    showBox(map, box, 24, 4);
    // A screen that cannot hold the whole fleet shows where most of it is.
    const shown = map.leaflet.getBounds();
    if (shown.getEast() - shown.getWest() < box.east - box.west) map.leaflet.panTo([shown.getCenter().lat, meanLongitude(fleet)], { animate: false });
  };

  useMapEvent(map, "resize", () => fillHeight(map!));

  const open = useEffectEvent((shown: SeaMap) => {
    const { view, framed } = useMapState.getState();
    const key = JSON.stringify(region);
    const corners = edges!.flatMap(({ bounds }) => (bounds ? samples(bounds) : []));
    fillHeight(shown);
    opened.current = true;
    useMapState.setState({ framed: key });
    if (corners.length > 0 && key !== framed) showBox(shown, boxOf(corners), 80, 5);
    else if (view) showBox(shown, view);
    else showFleet();
  });
  const ready = fleet !== undefined && edges !== undefined;
  useEffect(() => void (map && ready && !opened.current && open(map)), [map, ready]);

  useMapEvent(map, "moveend", () => {
    const bounds = map!.leaflet.getBounds();
    if (opened.current) useMapState.setState({ view: { west: bounds.getWest(), south: bounds.getSouth(), east: bounds.getEast(), north: bounds.getNorth() } });
  });

  useEffect(
    () =>
      useMapState.subscribe(({ choice }, before) => {
        if (!map || !choice?.offMap || choice === before.choice) return;
        showBox(map, boxOf(choice.float ? [choice.float] : (pathOf(choice.place)?.points ?? [])), 80, 4);
      }),
    [map],
  );
  return showFleet;
}
