import { expect, test } from "vitest";
import { sortRows } from "./sort-rows";

const sorted = (cells, descending = false) => sortRows(cells.map((cell) => [cell]), { column: 0, descending }).flat();

test("numbers sort by value, and empty cells go last either way", () => {
  expect(sorted([10, null, -2, 9])).toEqual([-2, 9, 10, null]);
  expect(sorted([10, null, -2, 9], true)).toEqual([10, 9, -2, null]);
});

test("months and bands of latitude sort by what they name", () => {
  expect(sorted(["April", "January", "December"])).toEqual(["January", "April", "December"]);
  expect(sorted(["5°N to 10°N", "5°S to 0°", "70°S to 65°S", "0° to 5°N"])).toEqual(["70°S to 65°S", "5°S to 0°", "0° to 5°N", "5°N to 10°N"]);
});
