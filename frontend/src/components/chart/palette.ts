import type { Series } from "./spec";

export interface Palette {
  ink: string;
  soft: string;
  card: string;
  /** Behind colour scales. On the dark theme it is light enough for a scale's darkest end to show. */
  sea: string;
  /** Behind the cells of a section, so that a gap does not look like either end of a scale. */
  blank: string;
  grid: string;
  guide: string;
  dark: boolean;
}

export const lightPalette: Palette = {
  ink: "#12303d",
  soft: "#526a74",
  card: "#ffffff",
  sea: "#ffffff",
  blank: "#e3e7e9",
  grid: "#12303d18",
  guide: "#a9b7bc",
  dark: false,
};

export const darkPalette: Palette = {
  ink: "#dde8ea",
  soft: "#8fa6b0",
  card: "#0e1f2a",
  sea: "#2f424e",
  blank: "#46555b",
  grid: "#dde8ea14",
  guide: "#66808c",
  dark: true,
};

/** Returns a series' own colour. The server's inks are for white paper, so the dark theme lightens them, the darkest most. */
export function inkOf({ ink }: Series, palette: Palette): string {
  if (!/^#[\da-f]{6}$/i.test(ink)) return palette.guide;
  if (!palette.dark) return ink;
  const channels = [1, 3, 5].map((start) => parseInt(ink.slice(start, start + 2), 16));
  const whitening = Math.max(...channels) < 100 ? 0.85 : 0.25;
  return `#${channels.map((value) => Math.round(value + (255 - value) * whitening).toString(16)).join("")}`;
}
