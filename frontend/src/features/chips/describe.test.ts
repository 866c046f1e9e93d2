import { expect, test } from "vitest";
import { describeDepth, describeTime } from "./describe";

const period = (start, end, months = []) => ({ start: start && `${start}T00:00:00Z`, end: end && `${end}T00:00:00Z`, months });

test.each([
  [{}, "all time"],
  [{ periods: [period("2019-01-01", "2022-01-01")] }, "2019–2021"],
  [{ periods: [period("2023-06-01", "2023-10-01")] }, "Jun–Sept 2023"],
  [{ periods: [period("2024-02-29", "2024-03-01")] }, "29 Feb 2024"],
  [{ periods: [period("2020-01-01", "2021-01-01"), period(null, "2010-01-01")] }, "2020 vs before 1 Jan 2010"],
  [{ months: [1, 2, 12] }, "Dec–Feb, every year"],
  [{ months: [1, 7], periods: [period("2020-01-01", null)] }, "Jan, Jul, since 1 Jan 2020"],
])("%j reads as %s", (parts, words) => {
  expect(describeTime({ periods: [], months: [], recent: false, ...parts }).replace(/\s?–\s?/, "–")).toBe(words);
});

test("pressure is never called metres", () => {
  expect(describeDepth({ min: 100, max: 200, unit: "DECIBARS" })).toBe("100–200 dbar");
  expect(describeDepth({ min: 1000, max: null, unit: "METRES" })).toBe("1000 m and deeper");
});
