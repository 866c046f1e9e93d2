const light = { sea: "#edf4f5", land: "#dcdfd6", coast: "#b9c0b6", grid: "#12303d14", ink: "#12303d", soft: "#4d646e", accent: "#0d6673", halo: "#ffffff" };
const dark = { sea: "#0a1a25", land: "#22343d", coast: "#364b55", grid: "#dde8ea10", ink: "#dde8ea", soft: "#93aab4", accent: "#78c6cf", halo: "#08141c" };

export type MapColours = typeof light;

/** Behind a colour scale, the sea is of a grey that neither of its ends sinks into. */
export function mapColours(isDark: boolean, behindScale = false): MapColours {
  if (!isDark) return light;
  return behindScale ? { ...dark, sea: "#2f424e", land: "#4b5a60", coast: "#63737a", soft: "#c3d1d6", halo: "#1b2b35" } : dark;
}
