import { expect, test } from "vitest";
import * as fixtures from "@/testing/fixtures";
import { barExtents, scaleOf } from "./layout";

const axis = (more) => fixtures.axis("", "", { min: null, max: null, ...more });
const bars = (more) => fixtures.series({ mark: "BARS", width: [], height: [], ...more });
const chart = (more) => fixtures.chart({ kind: "BARS", x: axis({ scale: "CATEGORY", categories: ["A", "B"] }), y: axis(), ...more });
const laid = (spec) => [...barExtents(spec).values()];

test("bars stand side by side, on zero, and leave a missing value out", () => {
  const [first, second] = laid(chart({ series: [bars({ x: [0, 1], y: [3, null] }), bars({ x: [0, 1], y: [-2, 5] })] }));
  expect(first).toEqual([{ x: [-0.325, 0], y: [0, 3] }, undefined]);
  expect(second[0]).toEqual({ x: [0, 0.325], y: [0, -2] });
});

test("a quality dashboard stacks its bars, sideways too, and the axis holds the stack", () => {
  const spec = chart({ kind: "QC_DASHBOARD", x: axis(), y: axis({ scale: "CATEGORY", categories: ["A"] }), series: [bars({ x: [70], y: [0] }), bars({ x: [30], y: [0] })] });
  expect(laid(spec)[1]).toEqual([{ x: [70, 100], y: [-0.325, 0.325] }]);
  expect(scaleOf(spec, "x", 5).domain).toEqual([0, 104]);
});

test("an axis holds the whiskers, and counts have whole ticks", () => {
  expect(scaleOf(chart({ series: [bars({ x: [0], y: [10], low: [-5], high: [20] })] }), "y", 5).domain).toEqual([-6, 21]);
  expect(scaleOf(chart({ series: [bars({ x: [0], y: [2] })] }), "y", 5).ticks).toEqual([0, 1, 2]);
});

test("months are ticked and named in UTC", () => {
  const line = bars({ mark: "LINE", x: [Date.UTC(2023, 0, 1), Date.UTC(2023, 11, 31)], y: [1, 2] });
  const { ticks, format } = scaleOf(chart({ x: axis({ scale: "TIME" }), series: [line] }), "x", 4);
  expect(ticks.map(format)).toEqual(["Jan 2023", "Apr 2023", "Jul 2023", "Oct 2023", "Jan 2024"]);
});
