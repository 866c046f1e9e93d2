import type { PlotDatum } from "plotly.js";
import bar from "plotly.js/lib/bar";
import Plotly from "plotly.js/lib/core";
import heatmap from "plotly.js/lib/heatmap";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import type { RendererProps } from "../plot";
import { figure } from "./figure";

Plotly.register([bar, heatmap]);

const config = { displayModeBar: false, doubleClick: "reset", showAxisDragHandles: false, showTips: false } as const;

function profileOf({ points }: { points: PlotDatum[] }): string | undefined {
  const profile = points[0]?.customdata;
  return typeof profile === "string" && profile ? profile : undefined;
}

export default function PlotlyRenderer({ chart, palette, expanded, touch, onPick }: RendererProps) {
  const plot = useRef<HTMLDivElement>(null);
  const [failure, setFailure] = useState<Error>();
  const [overProfile, setOverProfile] = useState(false);
  const pick = useEffectEvent(onPick);

  useEffect(() => {
    const { data, layout } = figure(chart, palette);
    Plotly.react(plot.current!, data, { ...layout, dragmode: touch && !expanded ? false : "zoom" }, config).then((drawn) => {
      for (const event of ["plotly_click", "plotly_hover", "plotly_unhover"]) drawn.removeAllListeners?.(event);
      drawn.on?.("plotly_hover", (event) => setOverProfile(profileOf(event) !== undefined));
      drawn.on?.("plotly_unhover", () => setOverProfile(false));
      drawn.on?.("plotly_click", (event) => {
        const profile = profileOf(event);
        if (profile) pick(profile);
      });
    }, setFailure);
  }, [chart, palette, touch, expanded]);

  useEffect(() => {
    const element = plot.current!;
    let size = [element.clientWidth, element.clientHeight].join();
    // An observer also reports the first size, for which the chart has just been laid out.
    const resizes = new ResizeObserver(() => {
      const before = size;
      size = [element.clientWidth, element.clientHeight].join();
      if (size !== before && element.clientWidth > 0) void Plotly.relayout(element, { autosize: true });
    });
    resizes.observe(element);
    return () => {
      resizes.disconnect();
      Plotly.purge(element);
    };
  }, []);

  if (failure) throw failure;
  return (
    <div className={`size-full ${overProfile ? "[&_.nsewdrag]:cursor-pointer!" : ""}`}>
      <div ref={plot} className="size-full" />
    </div>
  );
}
