import { useEffect, useRef, useState } from "react";
import { useMediaQuery } from "@/lib/use-media-query";
import type { ChartSpec } from "./spec";

export function Chart({ chart }: { chart: ChartSpec }) {
  const plot = useRef<HTMLDivElement>(null);
  const [state, setState] = useState<"loading" | "drawn" | "failed">("loading");
  const dark = useMediaQuery("(prefers-color-scheme: dark)");
  const touch = useMediaQuery("(pointer: coarse)");

  useEffect(() => {
    const element = plot.current;
    if (!element) return;
    const shown = new AbortController();
    import("./draw")
      .then(({ draw }) => draw(element, chart, { dark, touch }, shown.signal))
      .then(() => setState("drawn"))
      .catch((error: unknown) => {
        if (shown.signal.aborted) return;
        console.error(error);
        setState("failed");
      });
    return () => shown.abort();
  }, [chart, dark, touch]);

  return (
    <figure aria-label={chart.title} aria-busy={state === "loading"} className="min-w-0">
      <h3 className="text-sm font-semibold">{chart.title}</h3>
      <div className="relative mt-2 h-80 sm:h-96">
        <div ref={plot} className="size-full" />
        {state !== "drawn" && (
          <p className="bg-page text-soft absolute inset-0 grid place-items-center rounded-lg p-6 text-center text-sm">
            {state === "loading" ? "Drawing…" : "This chart could not be drawn. Reload the page to try again."}
          </p>
        )}
      </div>
      <figcaption className="text-soft mt-2 text-xs leading-relaxed">{chart.caption}</figcaption>
    </figure>
  );
}
