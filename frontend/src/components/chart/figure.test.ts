import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { axis, chart, series } from "@/testing/fixtures";
import { colourScale } from "./cmocean";
import { figure } from "./figure";
import { unwrap } from "./land";
import { lightPalette } from "./palette";

const draw = (more) => figure(chart(more), lightPalette);
const map = { kind: "HEATMAP", x: axis("Longitude", "", { scale: "LONGITUDE" }), y: axis("Latitude", "", { scale: "LATITUDE" }) };
const time = axis("Time", "", { scale: "TIME" });
const thermal = { label: "Temperature", unit: "°C", scale: "thermal", min: 10, max: 30 };

test("a profile runs downwards, with its variable along the top", () => {
  const { layout } = draw({});
  expect(layout.xaxis).toMatchObject({ side: "top", title: { text: "Temperature [°C]" } });
  expect(layout.yaxis).toMatchObject({ autorange: "reversed", title: { text: "Depth [m]" } });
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

test("a map's cells keep their size, with gaps between them", () => {
  const cells = series({ mark: "CELLS", x: [60.5, 62.5], y: [10.5, 10.5], colour: [20, 25] });
  expect(draw({ ...map, colour: thermal, series: [cells] }).data[0]).toMatchObject({ x: [60, 61, 62, 63], y: [10, 11], z: [[20, null, 25]] });
});

test("a section leaves a missing month empty", () => {
  const months = [0, 1, 2, 4].map((month) => Date.UTC(2023, month, 1));
  const cells = series({ mark: "CELLS", x: months, y: [0, 0, 0, 0], colour: [1, 2, 3, 5] });
  expect(draw({ kind: "HOVMOLLER", x: time, colour: thermal, series: [cells] }).data[0].z).toEqual([[1, 2, 3, null, 5]]);
});

test("the colour bar marks only an end that values pass", () => {
  const { layout } = draw({ colour: thermal, series: [series({ mark: "POINTS", x: [1, 2], y: [1, 2], colour: [12, 35] })] });
  expect(layout.coloraxis.colorbar.ticktext).toEqual(["10.0", "15.0", "20.0", "25.0", "≥ 30.0"]);
});

test("a track across 180° is labelled east and west", () => {
  const { xaxis } = draw({ ...map, series: [series({ x: [172, 188], y: [0, 0] })] }).layout;
  const labels = [175, 180, 185].map((longitude) => xaxis.ticktext[xaxis.tickvals.indexOf(longitude)]);
  expect(labels).toEqual(["175°E", "180°", "175°W"]);
});

test("land that crosses 180° stays in one piece", () => {
  expect(unwrap([[179, 60], [-179, 61], [179, 62], [179, 60]]).x).toEqual([179, 181, 179, 179]);
});

test("no markup from the server reaches Plotly", () => {
  const markup = '<a href="x">y</a>';
  const drawn = draw({
    x: axis(markup, markup, { scale: "CATEGORY", categories: [markup] }),
    y: axis(markup, markup),
    colour: { ...thermal, label: markup },
    series: ["BARS", "GUIDE", "CELLS"].map((mark) => series({ mark, name: markup, x: [0], y: [1], colour: [1], labels: [markup] })),
  });
  const shown = JSON.stringify(drawn, (key, value) => (key === "legendgroup" ? undefined : value));
  expect(shown).toContain("&lt;a href");
  expect(shown).not.toContain("<a");
});

test("every colour scale in the catalog is bundled", () => {
  const names = [...readFileSync("../internal/catalog/entries.go", "utf8").matchAll(/ColourScale: "(\w+)"/g)].map((match) => match[1]);
  expect(names).toContain("thermal");
  expect(names.filter((name) => !Array.isArray(colourScale(name)))).toEqual([]);
});
