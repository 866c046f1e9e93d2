import { expect, test } from "vitest";
import { boxAround, byAge } from "./fleet";
import { periodInput, periodWords } from "./period";
import { pathOf, placeOf } from "./shapes";

const at = (...pairs) => pairs.map(([latitude, longitude]) => ({ latitude, longitude }));

test.each([
  ["from any corner", at([20, 70.004], [10, 60]), { west: 60, east: 70, south: 10, north: 20 }],
  ["across 180°", at([-5, 190], [5, 170]), { west: 170, east: -170, south: -5, north: 5 }],
  ["on another turn of the Earth", at([0, -300], [5, -290]), { west: 60, east: 70, south: 0, north: 5 }],
  ["wider than half the Earth", at([0, 30], [5, 290]), { west: 30, east: -70, south: 0, north: 5 }],
  ["wider than the Earth, and past a pole", at([-95, -200], [5, 200]), { west: -180, east: 180, south: -90, north: 5 }],
])("a box is the one that was drawn: %s", (_, corners, box) => {
  expect(placeOf("box", corners)).toEqual({ box });
});

test("a box across 180° is painted across it", () => {
  expect(pathOf({ box: { west: 170, east: -170, south: 0, north: 5 } }).points.map(({ longitude }) => longitude)).toEqual([170, 190, 190, 170]);
});

test("a polygon's long edge gets a corner, so that it is not taken the short way round", () => {
  expect(placeOf("polygon", at([0, 30], [0, 270], [40, 150])).polygon).toEqual(at([0, 30], [0, 150], [0, -90], [40, 150]));
});

test("a line is painted along the great circle, as the server reads it", () => {
  const { points } = pathOf(placeOf("line", at([45, 135], [45, 225])));
  // The vertex of this great circle is at atan(tan 45° / cos 45°).
  expect(Math.max(...points.map(({ latitude }) => latitude))).toBeCloseTo(54.74, 1);
  expect(points.at(-1).longitude).toBeCloseTo(225);
});

test("a fleet in the Pacific is framed across 180°", () => {
  expect(boxAround({ longitudes: [-170, 160, 175], latitudes: [3, -10, 20] })).toEqual({ west: 160, east: 190, south: -10, north: 20 });
  expect(boxAround({ longitudes: [-20, 60], latitudes: [0, 0] })).toMatchObject({ west: -20, east: 60 });
});

test("a float's age is counted from the end of the period", () => {
  const times = ["2024-03-02T00:00:00Z", "2024-03-01T23:59:59Z", "2023-01-01T00:00:00Z"];
  expect(byAge({ times }, Date.UTC(2024, 3, 1))).toEqual([[0], [1], [2]]);
});

test("a period includes its last day", () => {
  const days = { from: Date.UTC(2024, 1, 1), to: Date.UTC(2024, 1, 29) };
  expect(periodInput(days)).toEqual({ start: "2024-02-01", end: "2024-03-01" });
  expect(periodWords(days)).toBe("from 1 February 2024 to 29 February 2024");
});
