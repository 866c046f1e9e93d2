import { expect, test } from "vitest";
import { intent } from "@/testing/fixtures";
import { asAsked, isDefault } from "./defaults";

const resolved = (parts, assumed = [], roles = []) => ({
  intent: intent(parts),
  assumptions: assumed.map((field) => ({ field, text: "" })),
  reading: { spans: roles.map((role) => ({ role })) },
});
const surface = [{ min: 0, max: 0 }];
const march = [{ start: "2024-03-01T00:00:00Z", end: "2024-04-01T00:00:00Z", months: [] }];

test("an assumption that only explains the user's words marks no default", () => {
  expect(isDefault(resolved({ depths: surface }, ["depths"]), "depths")).toBe(true);
  expect(isDefault(resolved({ depths: surface }), "depths")).toBe(false);
  expect(isDefault(resolved({ depths: [{ min: 1000, max: null }] }, ["depths"]), "depths")).toBe(false);
  expect(isDefault(resolved({ places: [{ near: {}, polygon: [] }] }, ["places"]), "places")).toBe(false);
  expect(isDefault(resolved({ statistic: "STDDEV" }, ["statistic"]), "statistic")).toBe(false);
});

test("defaults and a chosen chart are left for the server to fill in again", () => {
  const parts = { statistic: "MEAN", depths: surface, quality: "STANDARD", chart: "PROFILE" };
  expect(asAsked(resolved(parts, ["statistic", "depths", "quality"]))).toMatchObject({ statistic: null, depths: [], quality: null, chart: null });
  expect(asAsked(resolved(parts, [], ["CHART"]))).toMatchObject(parts);
});

test("a preference stays, since none is applied to an Intent", () => {
  expect(asAsked(resolved({ quality: "RESEARCH", periods: march }, ["quality", "periods"]))).toMatchObject({ quality: "RESEARCH", periods: march });
});

test("the windows of recent and active move on, unless a period was named too", () => {
  expect(asAsked(resolved({ recent: true, periods: march }, ["periods"], ["TIME"])).periods).toEqual([]);
  expect(asAsked(resolved({ recent: true, periods: march }, ["periods"], ["TIME", "TIME"])).periods).toEqual(march);
  expect(asAsked(resolved({ active: true, periods: march }, ["periods"])).periods).toEqual([]);
  expect(asAsked(resolved({ active: true, periods: march }, [], ["TIME"])).periods).toEqual(march);
});
