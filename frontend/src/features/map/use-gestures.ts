import { type FocusEvent, type KeyboardEvent, type MouseEvent, type PointerEvent, useEffect, useRef, useState } from "react";
import { type SeaMap, useMapEvent } from "@/components/map/sea-map";
import { viewOf } from "@/components/map/sheet";
import { pixelsApart, type Position } from "@/components/map/view";
import { useMediaQuery } from "@/lib/use-media-query";
import type { Sketch } from "./use-sketch";

/** Where the user points, and from how many pixels away a dot counts as meant. */
export interface Aim extends Position {
  reach: number;
}

const positionOf = ({ lat, lng }: { lat: number; lng: number }): Position => ({ latitude: lat, longitude: lng });

/** Less than this many pixels is a click, and on the same spot. */
const slack = 6;

/** Turns the pointer, and the keyboard's cross in the middle of the map, into corners of the sketch or else into picks. */
export function useGestures(map: SeaMap | undefined, sketch: Sketch, onPick: (aim: Aim) => void) {
  const reach = useMediaQuery("(pointer: coarse)") ? 16 : 8;
  const [aim, setAim] = useState<Aim>();
  const [byKeys, setByKeys] = useState(false);
  // The corner from which a box is being dragged.
  const [anchor, setAnchor] = useState<Position>();
  const dragged = useRef(false);
  // Leaflet takes the focus on a press, which a browser may then show as the keyboard's.
  const pressed = useRef(false);
  const { tool, corners } = sketch;

  const middle = (): Aim => ({ ...positionOf(map!.leaflet.getCenter()), reach: 16 });
  const under = (event: MouseEvent): Aim => ({ ...positionOf(map!.leaflet.mouseEventToLatLng(event.nativeEvent)), reach });
  const isAt = (at: Position, corner: Position | undefined) => corner !== undefined && pixelsApart(viewOf(map!.leaflet), at, corner.longitude, corner.latitude) < slack;

  const press = (at: Aim) => {
    if (Math.abs(at.latitude) > 90 && !tool) return;
    if (!tool) onPick(at);
    else if (isAt(at, corners.at(-1)) || (tool === "polygon" && isAt(at, corners[0]))) sketch.finish();
    else sketch.add(at);
  };

  useEffect(() => {
    if (!map || !tool) return;
    const handlers = tool === "box" ? [map.leaflet.doubleClickZoom, map.leaflet.dragging] : [map.leaflet.doubleClickZoom];
    for (const handler of handlers) handler.disable();
    // The double click that ends a shape must not zoom.
    return () => void (map.leaflet.dragging.enable(), setTimeout(() => map.leaflet.doubleClickZoom.enable()));
  }, [map, tool]);

  useMapEvent(map, "click", ({ latlng }) => dragged.current || press({ ...positionOf(latlng), reach }));
  useMapEvent(map, "movestart", () => setAim(undefined));
  useMapEvent(map, "moveend", () => byKeys && setAim(middle()));

  const handlers = {
    onPointerDown(event: PointerEvent) {
      dragged.current = false;
      pressed.current = true;
      setByKeys(false);
      if (tool !== "box" || corners.length > 0 || event.button !== 0) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      setAnchor(under(event));
    },
    onPointerMove(event: PointerEvent) {
      if (!map || (event.buttons !== 0 && !anchor)) return;
      setByKeys(false);
      setAim(under(event));
    },
    onPointerUp(event: PointerEvent) {
      setAnchor(undefined);
      dragged.current = anchor !== undefined && !isAt(under(event), anchor);
      if (dragged.current) sketch.finish([anchor!, under(event)]);
    },
    onPointerCancel: () => setAnchor(undefined),
    onPointerLeave: () => byKeys || setAim(undefined),
    onFocus({ currentTarget }: FocusEvent) {
      if (!map || pressed.current || !currentTarget.matches(":focus-visible")) return;
      setByKeys(true);
      setAim(middle());
    },
    onBlur() {
      pressed.current = false;
      setByKeys(false);
      setAim(undefined);
    },
    onKeyDown(event: KeyboardEvent) {
      if (event.key.startsWith("Arrow")) setByKeys(true);
      else if (event.key === "Backspace") sketch.undo();
      else if (event.key === "Enter" && !byKeys && sketch.canFinish) sketch.finish();
      else if (event.key === "Enter") press(middle());
    },
  };
  return { aim, byKeys, corners: anchor ? [anchor] : corners, handlers };
}
