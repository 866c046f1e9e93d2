import type { LeafletMouseEvent } from "leaflet";
import { useCallback, useEffect, useMemo, useState } from "react";
import { labelGrid, paintLand, paintSea } from "@/components/map/basemap";
import { mapColours } from "@/components/map/colours";
import { paintMark } from "@/components/map/mark";
import { showBox, useLand, useMapEvent, usePainter, useSeaMap } from "@/components/map/sea-map";
import { viewOf } from "@/components/map/sheet";
import type { Painter } from "@/components/map/view";
import { ZoomButtons } from "@/components/map/zoom-buttons";
import { Tip, type TipProps } from "@/components/tip";
import { Key } from "../key";
import type { RendererProps } from "../plot";
import { dataRange, profileAt } from "../spec";
import { pointLines } from "../text";
import { hitAt, isUnderLand, paintNotes, paintSeries } from "./paint";

export default function LeafletRenderer(props: RendererProps) {
  const [south, north] = dataRange(props.chart, "y");
  const middle = Math.round((south + north) / 2);
  return (
    <div className="flex size-full flex-col gap-2">
      <ChartMap key={middle} {...props} trueAt={middle} />
      <Key chart={props.chart} palette={props.palette} />
    </div>
  );
}

function ChartMap({ chart, palette, expanded, touch, marked, onPick, trueAt }: RendererProps & { trueAt: number }) {
  const { map, attach } = useSeaMap({ projection: trueAt, embedded: !expanded });
  const [[west, east], [south, north]] = [dataRange(chart, "x"), dataRange(chart, "y")];
  const reset = useCallback(() => map && showBox(map, { west, south, east, north }), [map, west, south, east, north]);
  useEffect(reset, [reset]);
  useMapEvent(map, "resize", reset);

  const land = useLand(map);
  const colours = useMemo(() => mapColours(palette.dark, chart.colour !== null), [palette, chart]);
  const paint = useCallback<Painter>(
    (pen, view) => {
      paintSea(pen, view, colours);
      for (const series of chart.series) if (isUnderLand(series)) paintSeries(pen, view, chart, series, palette);
      if (Array.isArray(land)) paintLand(pen, view, land, colours);
      labelGrid(pen, view, colours);
      for (const series of chart.series) if (!isUnderLand(series)) paintSeries(pen, view, chart, series, palette);
      paintNotes(pen, view, chart, colours);
    },
    [chart, palette, colours, land],
  );
  usePainter(map?.base, land && paint);

  const mark = useMemo((): Painter | undefined => {
    const series = chart.series.find(({ profiles }) => marked !== undefined && profiles.includes(marked));
    const index = series?.profiles.indexOf(marked!) ?? 0;
    return series && ((pen, view) => paintMark(pen, view, { longitude: series.x[index]!, latitude: series.y[index]! }, colours));
  }, [chart, marked, colours]);
  usePainter(map?.top, mark);

  const [tip, setTip] = useState<TipProps & { profile?: string }>();
  const describe = ({ latlng, containerPoint }: LeafletMouseEvent) => {
    const view = viewOf(map!.leaflet);
    const hit = hitAt(view, chart, { latitude: latlng.lat, longitude: latlng.lng }, touch ? 20 : 9);
    const profile = hit && profileAt(hit.series, hit.index);
    setTip(hit && { ...containerPoint, width: view.width, height: view.height, lines: pointLines(chart, hit.series, hit.index), profile });
    return profile;
  };
  useMapEvent(map, "mousemove", describe);
  useMapEvent(map, "mouseout", () => setTip(undefined));
  useMapEvent(map, "movestart", () => setTip(undefined));
  useMapEvent(map, "click", (event) => {
    const profile = describe(event);
    if (profile) onPick(profile);
  });

  return (
    <div className="group relative min-h-0 flex-1" data-cursor={tip?.profile && "pointer"} aria-busy={!land}>
      <div ref={attach} role="application" aria-label={`Map: ${chart.title}`} className="sea-map size-full rounded-lg" />
      {/* On a small map the buttons would hide data, so they wait for the pointer or the keyboard. */}
      <ZoomButtons map={map} onReset={reset} className={expanded ? "" : "invisible group-focus-within:visible group-hover:visible"} />
      {land === "failed" && <p className="bg-card text-caution absolute top-2 left-2 z-[600] rounded px-2 text-xs">The coastline could not be loaded.</p>}
      {tip && <Tip {...tip} />}
    </div>
  );
}
