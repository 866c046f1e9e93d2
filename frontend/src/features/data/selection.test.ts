import { expect, test } from "vitest";
import { emptyDraft, selectionOf } from "./selection";

test("the last day is included, and a place that is not chosen is left out", () => {
  const draft = { ...emptyDraft, where: "box", region: "Red Sea", west: "170", south: "-10", east: "-170", north: "0", until: "2024-12-31", floats: "1902671; 1902670\n" };
  expect(selectionOf(draft)).toEqual({ box: { west: 170, south: -10, east: -170, north: 0 }, until: "2025-01-01T00:00:00.000Z", floats: ["1902671", "1902670"] });
});

test("only a choice of anywhere, with nothing else, is everything", () => {
  expect(selectionOf({ ...emptyDraft, where: "anywhere" })).toEqual({ everything: true });
  expect(selectionOf({ ...emptyDraft, where: "anywhere", biogeochemical: true })).toEqual({ biogeochemical: true });
  expect(selectionOf(emptyDraft).everything).toBeUndefined();
});
