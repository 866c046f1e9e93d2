import { Fragment, type PointerEvent } from "react";
import { Curve, Dot, Rectangle, usePlotArea, useXAxisScale, useYAxisScale } from "recharts";
import { colourAt } from "../colour-bar";
import { inkOf, type Palette } from "../palette";
import { type ChartSpec, hasDots, profileAt, type Series } from "../spec";
import { barExtents, type Direction, directions, type Extent } from "./layout";

export interface Hover {
  series: Series;
  index: number;
  x: number;
  y: number;
}

type ToPixel = Record<Direction, (value: number | null | undefined) => number>;

interface Props {
  chart: ChartSpec;
  palette: Palette;
  onHover: (hover: Hover | undefined) => void;
  onPick: (profile: string) => void;
}

/** Draws a spec's series on Recharts' axes. Its own Bar cannot take a width or a position from the data. */
export function Marks({ chart, palette, onHover, onPick }: Props) {
  const [xScale, yScale, area] = [useXAxisScale(), useYAxisScale(), usePlotArea()];
  if (!xScale || !yScale || !area) return null;
  // NaN breaks a line.
  const to: ToPixel = { x: (value) => (value == null ? NaN : (xScale(value) ?? NaN)), y: (value) => (value == null ? NaN : (yScale(value) ?? NaN)) };
  const bars = barExtents(chart);

  const under = ({ currentTarget, clientX, clientY }: Pick<PointerEvent<SVGElement>, "currentTarget" | "clientX" | "clientY">) => {
    const corner = currentTarget.ownerSVGElement!.getBoundingClientRect();
    return nearest(chart, bars, to, clientX - corner.left, clientY - corner.top);
  };
  return (
    <g>
      {/* A nested drawing clips what a fixed axis leaves out. */}
      <svg {...area} viewBox={`${area.x} ${area.y} ${area.width} ${area.height}`}>
        {chart.series.map((series, order) => (
          <SeriesMarks key={order} {...{ chart, series, palette, to }} bars={bars.get(series)} />
        ))}
      </svg>
      <rect
        {...area}
        fill="transparent"
        onPointerMove={(event) => onHover(under(event))}
        onPointerLeave={({ pointerType }) => pointerType === "mouse" && onHover(undefined)}
        onClick={(event) => {
          const hover = under(event);
          const profile = hover && profileAt(hover.series, hover.index);
          onHover(hover);
          if (profile) onPick(profile);
        }}
      />
    </g>
  );
}

function pixels(bar: Extent, to: ToPixel) {
  const [across, down] = [bar.x.map(to.x), bar.y.map(to.y)];
  const [x, y] = [Math.min(...across), Math.min(...down)];
  return { x, y, width: Math.max(...across) - x, height: Math.max(...down) - y };
}

function nearest(chart: ChartSpec, bars: ReturnType<typeof barExtents>, to: ToPixel, x: number, y: number): Hover | undefined {
  let [found, reach]: [Hover | undefined, number] = [undefined, 24];
  for (const series of chart.series.filter(({ mark }) => mark !== "GUIDE")) {
    series.x.forEach((_, index) => {
      const bar = bars.get(series)?.[index];
      const box = bar ? pixels(bar, to) : { x: to.x(series.x[index]), y: to.y(series.y[index]), width: 0, height: 0 };
      const away = Math.hypot(Math.max(box.x - x, 0, x - box.x - box.width), Math.max(box.y - y, 0, y - box.y - box.height));
      if (away <= reach) [found, reach] = [{ series, index, ...(bar ? { x, y } : { x: box.x, y: box.y }) }, away];
    });
  }
  return found;
}

function SeriesMarks({ chart, series, palette, to, bars }: Pick<Props, "chart" | "palette"> & { series: Series; to: ToPixel; bars?: (Extent | undefined)[] }) {
  const ink = inkOf(series, palette);
  const { along, value } = directions(chart);
  const bar = series.colour.length > 0 ? chart.colour : null;
  const fillOf = (index: number) => (bar ? (series.colour[index] == null ? "none" : colourAt(bar, series.colour[index])) : ink);
  const points = series.x.map((x, index) => ({ x: to.x(x), y: to.y(series.y[index]) }));
  const edge = (values: Series["low"]) => points.map((point, index) => ({ ...point, [value]: to[value](values[index]) }));
  const isLine = series.mark === "LINE" || series.mark === "GUIDE";
  const dotted = series.mark === "GUIDE" || series.dashed || bars ? [] : hasDots(series, !isLine || bar !== null);
  const radius = series.x.length > 200 || series.quiet ? 2 : isLine ? 2.75 : 4;
  return (
    <g opacity={series.quiet ? 0.5 : 1}>
      {isLine && series.low.length > 0 && (
        <Curve points={edge(series.high)} baseLine={edge(series.low)} layout={value === "y" ? "horizontal" : "vertical"} fill={ink} fillOpacity={0.18} stroke="none" />
      )}
      {isLine && (
        <Curve points={points} fill="none" stroke={ink} strokeWidth={series.quiet ? 1 : series.mark === "GUIDE" ? 1.5 : 2} strokeLinejoin="round" strokeDasharray={series.dashed ? "4 4" : undefined} />
      )}
      {points.map((point, index) => {
        const [own, low, high] = [bars?.[index], series.low[index], series.high[index]];
        const middle = own ? to[along]((own[along][0] + own[along][1]) / 2) : point[along];
        const whisker = !isLine && low != null && high != null && [low, high].map(to[value]);
        return (
          <Fragment key={index}>
            {own && <Rectangle {...pixels(own, to)} fill={fillOf(index)} />}
            {whisker && (
              <path
                d={value === "y" ? `M${middle - 3} ${whisker[0]}h6m-3 0V${whisker[1]}m-3 0h6` : `M${whisker[0]} ${middle - 3}v6m0 -3H${whisker[1]}m0 -3v6`}
                fill="none"
                stroke={own ? palette.ink : ink}
              />
            )}
            {dotted[index] && Number.isFinite(point.x + point.y) && <Dot cx={point.x} cy={point.y} r={radius} fill={fillOf(index)} stroke={bar ? palette.guide : "none"} />}
          </Fragment>
        );
      })}
    </g>
  );
}
