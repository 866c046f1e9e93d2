import { formatNumber } from "@/lib/format";
import type { ColourBar } from "./spec";

/** Round values, less any that would run into the label of an end that values pass. */
export function colourTicks(bar: ColourBar, most = 6): { value: number; text: string }[] {
  const width = bar.max - bar.min;
  const power = 10 ** Math.floor(Math.log10(width / most));
  const step = power * ([1, 2, 5].find((size) => width / (size * power) <= most) ?? 10);
  const [decimals, clearance] = [Math.max(0, -Math.floor(Math.log10(step))), width / (2 * most)];
  const ticks = Array.from({ length: most + 1 }, (_, index) => (Math.ceil(bar.min / step) + index) * step)
    .filter((value) => value >= bar.min + (bar.under ? clearance : 0) && value <= bar.max - (bar.over ? clearance : 0))
    .map((value) => ({ value, text: formatNumber(value, decimals) }));
  const finer = step < 10 ? decimals + 1 : 0;
  if (bar.under) ticks.unshift({ value: bar.min, text: `≤ ${formatNumber(bar.min, finer)}` });
  if (bar.over) ticks.push({ value: bar.max, text: `≥ ${formatNumber(bar.max, finer)}` });
  return ticks;
}

export function colourAt({ min, max, stops }: ColourBar, value: number): string {
  const along = Math.min(Math.max((value - min) / (max - min), 0), 1) * (stops.length - 1);
  const [from, to] = [stops[Math.floor(along)]!, stops[Math.ceil(along)]!];
  const channel = (colour: string, start: number) => parseInt(colour.slice(start, start + 2), 16);
  return `rgb(${[1, 3, 5].map((start) => Math.round(channel(from, start) + (channel(to, start) - channel(from, start)) * (along % 1))).join(" ")})`;
}
