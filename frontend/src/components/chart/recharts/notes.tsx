import { Text, usePlotArea, useXAxisScale, useYAxisScale } from "recharts";
import type { Palette } from "../palette";
import { type ChartSpec, isLoose } from "../spec";

/** A note marks a point or a rule. Its words go towards the middle, where there is room. */
export function Notes({ chart, palette }: { chart: ChartSpec; palette: Palette }) {
  const [xScale, yScale, area] = [useXAxisScale(), useYAxisScale(), usePlotArea()];
  if (!xScale || !yScale || !area) return null;
  const taken: { x: number; y: number }[] = [];
  return chart.annotations.map((note, order) => {
    const [x, y] = [note.x === null ? area.x : (xScale(note.x) ?? NaN), note.y === null ? area.y : (yScale(note.y) ?? NaN)];
    if (isLoose(note) || !Number.isFinite(x + y)) return null;
    const [right, high] = [x > area.x + area.width / 2, y < area.y + 30];
    const at = { x: x + (right ? -8 : 8), y: y + (high ? 4 : -18) };
    while (taken.some((other) => Math.abs(other.y - at.y) < 14 && Math.abs(other.x - at.x) < 200)) at.y += 15;
    taken.push(at);
    const rule = { stroke: palette.soft, strokeDasharray: "4 3" };
    return (
      <g key={order} pointerEvents="none">
        {note.x !== null && note.y !== null && <circle cx={x} cy={y} r={5.5} fill="none" stroke={palette.ink} />}
        {note.x !== null && note.y === null && <path d={`M${x} ${y}v${area.height}`} {...rule} />}
        {note.x === null && note.y !== null && <path d={`M${x} ${y}h${area.width}`} {...rule} />}
        <Text
          {...at}
          width={right ? at.x - area.x : area.x + area.width - at.x}
          textAnchor={right ? "end" : "start"}
          verticalAnchor="start"
          style={{ fontSize: 11 }}
          fill={palette.ink}
          stroke={palette.card}
          strokeWidth={3}
          strokeLinejoin="round"
          paintOrder="stroke"
        >
          {note.text}
        </Text>
      </g>
    );
  });
}
