import { useState } from "react";
import type { Position } from "@/components/map/view";
import { fewestCorners, placeOf, type Tool } from "./shapes";
import { choose } from "./store";

export type Sketch = ReturnType<typeof useSketch>;

/** A shape that is being drawn. When it is finished, it becomes the chosen place. */
export function useSketch() {
  const [{ tool, corners }, set] = useState<{ tool?: Tool; corners: Position[] }>({ corners: [] });
  const start = (next: Tool | undefined) => {
    if (next) choose(undefined);
    set({ tool: next, corners: [] });
  };
  const finish = (all = corners) => {
    if (!tool || all.length < fewestCorners[tool]) return;
    choose({ place: placeOf(tool, all) });
    start(undefined);
  };
  return {
    tool,
    corners,
    canFinish: tool !== undefined && corners.length >= fewestCorners[tool],
    start,
    finish,
    add: (corner: Position) => (tool === "box" && corners.length === 1 ? finish([...corners, corner]) : set({ tool, corners: [...corners, corner] })),
    undo: () => set({ tool, corners: corners.slice(0, -1) }),
  };
}
