import { Component, lazy, type ReactNode, Suspense, useState } from "react";
import { hrefOf, navigate } from "@/lib/routes";
import { useDark } from "@/lib/theme";
import { useMediaQuery } from "@/lib/use-media-query";
import { darkPalette, lightPalette, type Palette } from "./palette";
import { type ChartSpec, isLoose } from "./spec";

/** What each library's renderer is given. It fills its parent. */
export interface RendererProps {
  chart: ChartSpec;
  palette: Palette;
  expanded: boolean;
  /** On a touch screen, a drag over a chart that is not expanded scrolls the page. */
  touch: boolean;
  marked?: string;
  onPick: (profile: string) => void;
}

const renderers = {
  PLOTLY: lazy(() => import("./plotly/renderer")),
  LEAFLET: lazy(() => import("./leaflet/renderer")),
  RECHARTS: lazy(() => import("./recharts/renderer")),
};

type Props = Pick<RendererProps, "chart" | "expanded" | "marked"> & Partial<Pick<RendererProps, "onPick">>;

export function Plot({ onPick, ...props }: Props) {
  const palette = useDark() ? darkPalette : lightPalette;
  const touch = useMediaQuery("(pointer: coarse)");
  // A tap is the only way to read a point, so it offers the profile and does not leave the page.
  const [tapped, setTapped] = useState<string>();
  const pick = onPick ?? (touch ? setTapped : (id: string) => navigate({ page: "profile", id }));
  const Renderer = renderers[props.chart.library];
  const loose = props.chart.annotations.filter(isLoose);
  if (props.chart.series.length === 0) return <Notice>There is nothing to draw.</Notice>;
  return (
    <div className="relative isolate flex size-full flex-col gap-1" data-library={props.chart.library}>
      {loose.length > 0 && <p className="max-h-12 shrink-0 overflow-hidden text-xs wrap-anywhere">{loose.map(({ text }) => text).join(" · ")}</p>}
      <div className="min-h-0 flex-1">
        <Guard chart={props.chart}>
          <Suspense fallback={<div role="img" aria-label="Drawing the chart" aria-busy className="skeleton size-full" />}>
            <Renderer {...props} palette={palette} touch={touch} onPick={pick} />
          </Suspense>
        </Guard>
      </div>
      {tapped && (
        <a href={hrefOf({ page: "profile", id: tapped })} className="button absolute top-2 right-2 z-[700] shadow-md">
          Open profile {tapped}
        </a>
      )}
    </div>
  );
}

function Notice({ children }: { children: ReactNode }) {
  return <p className="border-line text-soft grid size-full place-items-center rounded-lg border border-dashed p-6 text-center text-sm">{children}</p>;
}

interface GuardState {
  chart?: ChartSpec;
  failed: boolean;
}

/** A chart that fails costs nothing else on the page, nor the chart that takes its place. */
class Guard extends Component<{ chart: ChartSpec; children: ReactNode }, GuardState> {
  state: GuardState = { failed: false };

  static getDerivedStateFromError = () => ({ failed: true });

  static getDerivedStateFromProps = ({ chart }: { chart: ChartSpec }, state: GuardState) => (chart === state.chart ? null : { chart, failed: false });

  render() {
    if (!this.state.failed) return this.props.children;
    return (
      <Notice>
        <span className="text-failure">This chart could not be drawn. Reload the page to try again.</span>
      </Notice>
    );
  }
}
