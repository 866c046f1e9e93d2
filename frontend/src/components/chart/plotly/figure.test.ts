import { expect, test } from "vitest";
import * as fixtures from "@/testing/fixtures";
import { figure } from "./figure";
import { darkPalette, lightPalette } from "../palette";

const axis = (label, unit, more) => fixtures.axis(label, unit, { min: null, max: null, opposite: false, stations: [], ...more });
const series = (more) => fixtures.series({ ink: "#d63f2a", dashed: false, quiet: false, width: [], height: [], profiles: [], ...more });
const profile = { x: axis("Temperature", "°C", { opposite: true }), y: axis("Depth", "m", { reversed: true, min: 0 }), annotations: [] };
const draw = (more, palette = lightPalette) => figure(fixtures.chart({ ...profile, ...more }), palette);
const time = axis("Time", "", { scale: "TIME" });
const thermal = { label: "Temperature", unit: "°C", min: 10, max: 30, stops: ["#042333", "#b15f82", "#e8fa5b"], under: false, over: true };

test("a profile runs downwards, with its variable along the top", () => {
  const { layout } = draw({ series: [series({ x: [28, 10], y: [5, 1000] })] });
  expect(layout.xaxis).toMatchObject({ side: "top", title: { text: "Temperature [°C]" } });
  expect(layout.yaxis).toMatchObject({ autorange: false, range: [1040, 0], title: { text: "Depth [m]" } });
});

test("a missing value breaks both the line and its band", () => {
  const values = { x: [28, 27, null, 15], y: [0, 10, 20, 30], low: [27, 26, null, 14], high: [29, 28, null, 16] };
  const [band, line] = draw({ series: [series(values)] }).data;
  expect(line).toMatchObject({ x: values.x, connectgaps: false });
  expect(band.x).toEqual([27, 26, 28, 29, null, 14, 16, null]);
  expect(band.y).toEqual([0, 10, 10, 0, null, 30, 30, null]);
});

test("times are given in UTC, whatever the browser's zone", () => {
  const { data } = draw({ kind: "TIME_SERIES", x: time, series: [series({ x: [Date.UTC(2024, 2, 1)], y: [1] })] });
  expect(data[0].x).toEqual(["2024-03-01T00:00:00.000"]);
});

test("cells keep their size, with gaps between them", () => {
  const cells = series({ mark: "CELLS", x: [60.5, 62.5], y: [10.5, 10.5], width: [1, 1], height: [1, 1], colour: [20, 25] });
  expect(draw({ kind: "SECTION", colour: thermal, series: [cells] }).data[0]).toMatchObject({ x: [60, 61, 62, 63], y: [10, 11], z: [[20, null, 25]] });
});

test("a section leaves a missing month empty", () => {
  const months = [0, 1, 2, 4].map((month) => [Date.UTC(2023, month, 1), Date.UTC(2023, month + 1, 1)]);
  const [x, width] = [months.map(([from, to]) => (from + to) / 2), months.map(([from, to]) => to - from)];
  const cells = series({ mark: "CELLS", x, width, y: [5, 5, 5, 5], height: [5, 5, 5, 5], colour: [1, 2, 3, 5] });
  expect(draw({ kind: "HOVMOLLER", x: time, colour: thermal, series: [cells] }).data[0].z).toEqual([[1, 2, 3, null, 5]]);
});

test("the colour bar marks only an end that values pass", () => {
  const { layout } = draw({ colour: thermal, series: [series({ mark: "POINTS", x: [1, 2], y: [1, 2], colour: [12, 35] })] });
  expect(layout.coloraxis.colorbar.ticktext).toEqual(["10", "15", "20", "25", "≥ 30.0"]);
  expect(layout.coloraxis.colorscale).toEqual([[0, "#042333"], [0.5, "#b15f82"], [1, "#e8fa5b"]]);
});

test("no markup from the server reaches Plotly", () => {
  const markup = '<a href="x">y</a>';
  const drawn = draw({
    x: axis(markup, markup, { scale: "CATEGORY", categories: [markup] }),
    y: axis(markup, markup),
    colour: { ...thermal, label: markup },
    annotations: [{ text: markup, x: 0, y: 1 }],
    series: ["BARS", "GUIDE", "CELLS"].map((mark) => series({ mark, name: markup, x: [0], y: [1], colour: [1], labels: [markup] })),
  });
  const shown = JSON.stringify(drawn, (key, value) => (key === "legendgroup" ? undefined : value));
  expect(shown).toContain("&lt;a href");
  expect(shown).not.toContain("<a");
});

test("colours, dashes and the legend come from the spec", () => {
  const lines = [{ name: "Cycle 1", quiet: true }, { name: "Median", ink: "#24343c" }, { name: "Median", ink: "#24343c", dashed: true }];
  const more = { series: lines.map((line) => series({ x: [1, 2], y: [0, 10], ...line })) };
  expect(draw(more).data.map(({ line, opacity, showlegend }) => [line.color, line.dash, opacity, showlegend])).toEqual([
    ["#d63f2a", "solid", 0.5, false],
    ["#24343c", "solid", 1, true],
    ["#24343c", "dot", 1, false],
  ]);
  expect(draw(more, darkPalette).data[1].line.color).toBe("#dee1e2");
});

test("a note with one number is a rule, and stations are ticked along the top", () => {
  const { layout } = draw({ x: axis("Distance", "km", { stations: [0, 40] }), annotations: [{ text: "Mixed layer", x: null, y: 35 }] });
  expect(layout.annotations).toMatchObject([{ text: "Mixed layer", y: 35, xref: "paper", showarrow: false }]);
  expect(layout.shapes).toMatchObject([{ y0: 35, y1: 35, x0: 0, x1: 1 }, { path: "M0,1L0,1.02M40,1L40,1.02" }]);
});

test("bars and their whiskers lie sideways when the categories run down", () => {
  const bars = series({ mark: "BARS", x: [28], y: [0], low: [27], high: [30] });
  const { data, layout } = draw({ kind: "BARS", y: axis("", "", { scale: "CATEGORY", categories: ["A", "B"], reversed: true }), series: [bars] });
  expect(data[0]).toMatchObject({ orientation: "h", error_x: { array: [2], arrayminus: [1] } });
  expect(layout.yaxis.range).toEqual([1.5, -0.5]);
});

test("each point carries its profile, which a line may give once", () => {
  const { data } = draw({ series: [["1_001"], ["1_001", ""], []].map((profiles) => series({ x: [1, 2], y: [0, 10], profiles })) });
  expect(data.map(({ customdata }) => customdata)).toEqual([["1_001", "1_001"], ["1_001", ""], ["", ""]]);
});
