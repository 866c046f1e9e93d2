import { useCallback, useMemo, useState } from "react";
import { CartesianGrid, ComposedChart, XAxis, YAxis } from "recharts";
import { Tip } from "@/components/tip";
import { Key } from "../key";
import type { RendererProps } from "../plot";
import { profileAt } from "../spec";
import { axisName, pointLines } from "../text";
import { type Direction, scaleOf } from "./layout";
import { type Hover, Marks } from "./marks";
import { Notes } from "./notes";

interface Size {
  width: number;
  height: number;
}

export default function RechartsRenderer({ chart, palette, onPick }: RendererProps) {
  const [size, setSize] = useState<Size>();
  const measure = useCallback((element: HTMLDivElement) => {
    const resizes = new ResizeObserver(() => element.clientWidth > 0 && setSize({ width: element.clientWidth, height: element.clientHeight }));
    resizes.observe(element);
    return () => resizes.disconnect();
  }, []);
  const [hovered, setHovered] = useState<Hover>();
  const hover = hovered && chart.series.includes(hovered.series) ? hovered : undefined;
  // Moving the pointer changes only the tip.
  const drawing = useMemo(() => size && <Drawing {...{ chart, palette, size, onPick }} onHover={setHovered} />, [chart, palette, size, onPick]);
  return (
    <div className="flex size-full flex-col gap-2">
      <Key chart={chart} palette={palette} />
      <div ref={measure} className={`relative min-h-0 flex-1 ${hover && profileAt(hover.series, hover.index) ? "[&_svg]:cursor-pointer" : ""}`}>
        <div className="absolute inset-0 overflow-hidden">{drawing}</div>
        {hover && size && <Tip x={hover.x} y={hover.y} {...size} lines={pointLines(chart, hover.series, hover.index)} />}
      </div>
    </div>
  );
}

const letterWidth = 6.6;
// Recharts draws no axis for a chart without rows. The axes' domains are all given.
const oneRow = [{}];

function Drawing({ size, ...props }: Parameters<typeof Marks>[0] & { size: Size }) {
  const { chart, palette } = props;
  const scales = { x: scaleOf(chart, "x", Math.max(size.width / 110, 3)), y: scaleOf(chart, "y", Math.max(size.height / 60, 3)) };
  const titleOf = (direction: Direction) => axisName(chart[direction]);
  const letters = Math.min(Math.max(...scales.y.ticks.map((tick) => scales.y.format(tick).length)), Math.floor((size.width * 0.45) / letterWidth));
  const shortened = (text: string) => (text.length > letters ? `${text.slice(0, letters - 1)}…` : text).replaceAll(" ", "\u00a0");
  const axis = (direction: Direction) => ({
    type: "number" as const,
    dataKey: direction,
    domain: scales[direction].domain,
    ticks: scales[direction].ticks,
    reversed: chart[direction].reversed,
    allowDataOverflow: true,
    stroke: palette.guide,
    tickSize: 4,
    tick: { fill: palette.soft, fontSize: chart[direction].categories.length > 20 ? 10 : 12 },
  });
  const title = (direction: Direction) => ({ value: titleOf(direction), fill: palette.soft, fontSize: 12 });
  const named = chart.x.scale === "CATEGORY";
  const nameWidth = (size.width - 70) / chart.x.categories.length - 6;
  const namesFit = named && chart.x.categories.every((name) => name.split(" ").every((word) => word.length * letterWidth <= nameWidth));
  const nameLines = namesFit ? Math.max(...chart.x.categories.map((name) => Math.ceil((name.length * letterWidth) / nameWidth))) : 1;
  return (
    <ComposedChart {...size} data={oneRow} margin={{ top: 8, right: 14, bottom: 0, left: 0 }} accessibilityLayer={false}>
      <CartesianGrid stroke={palette.grid} vertical={!named} horizontal={chart.y.scale !== "CATEGORY"} syncWithTicks />
      <XAxis
        {...axis("x")}
        tick={{ ...axis("x").tick, ...(namesFit && { width: nameWidth }) }}
        tickFormatter={scales.x.format}
        interval={namesFit ? 0 : "equidistantPreserveStart"}
        height={12 + 14 * nameLines + (titleOf("x") ? 20 : 0)}
        label={{ ...title("x"), position: "insideBottom", offset: 2 }}
      />
      <YAxis
        {...axis("y")}
        tickFormatter={(tick: number) => shortened(scales.y.format(tick))}
        interval={0}
        width={letters * letterWidth + (titleOf("y") ? 38 : 14)}
        label={{ ...title("y"), position: "insideLeft", angle: -90, offset: 8, style: { textAnchor: "middle" } }}
      />
      <Marks {...props} />
      <Notes chart={chart} palette={palette} />
    </ComposedChart>
  );
}
