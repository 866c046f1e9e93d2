import { Minus, Plus, Scan } from "lucide-react";
import type { SeaMap } from "./sea-map";

export function ZoomButtons({ map, onReset, className = "" }: { map: SeaMap | undefined; onReset: () => void; className?: string }) {
  const buttons = [
    { name: "Zoom in", Icon: Plus, act: () => map?.leaflet.zoomIn() },
    { name: "Zoom out", Icon: Minus, act: () => map?.leaflet.zoomOut() },
    { name: "Reset the view", Icon: Scan, act: onReset },
  ];
  return (
    <div className={`border-line bg-card/90 absolute right-2 bottom-6 z-[600] flex flex-col rounded-lg border ${className}`}>
      {buttons.map(({ name, Icon, act }) => (
        <button key={name} type="button" aria-label={name} title={name} onClick={act} className="button-quiet min-h-8 min-w-8 px-0">
          <Icon aria-hidden />
        </button>
      ))}
    </div>
  );
}
