import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { clickUntil, drawn, middleOf, paintedShare } from "./drawings";
import { findArgoArchives, findChromium } from "./needs";
import { ask, expectAccessible, launch, open } from "./page";
import { startServer } from "./server";

const chromium = findChromium();
const argo = findArgoArchives();

/** Opens a conversation whose one answer is that of an Intent. */
async function answerOf(browser, server, intent, options) {
  const conversationId = crypto.randomUUID();
  const query = "mutation ($input: AskInput!) { ask(input: $input) { userErrors { message } run { answer { charts { kind } } } } }";
  const data = await server.query(query, { input: { intent, conversationId } });
  expect(data.ask.userErrors).toEqual([]);
  const { page } = await open(browser, `${server.url}/#/c/${conversationId}`, options);
  await page.getByRole("article").waitFor();
  return { page, kinds: data.ask.run.answer.charts.map(({ kind }) => kind), figure: page.getByRole("figure").first() };
}

async function leftmost(dots) {
  await dots.first().waitFor();
  const across = await dots.evaluateAll((all) => all.map((dot) => dot.getBoundingClientRect().x));
  return dots.nth(across.indexOf(Math.min(...across)));
}

const float = { subject: "MEASUREMENTS", floats: ["1902671"], variables: ["TEMPERATURE"] };
const both = { ...float, variables: ["TEMPERATURE", "SALINITY"] };
const cycle12 = { ...float, subject: "PROFILES", cycles: { min: 12, max: 12 } };

describe.skipIf(!chromium || !argo)("charts, on real Argo files", () => {
  let server, browser;
  beforeAll(async () => {
    server = await startServer([], [join(argo, "floats.tar.gz")]);
    browser = await launch(chromium);
  });
  afterAll(() => Promise.all([browser?.close(), server?.stop()]));

  test.each([
    ["PROFILE", float, ".scatterlayer .js-line", 1, "Depth [m]"],
    ["HOVMOLLER", float, ".heatmaplayer image", 1, "Jan2024Apr"],
    ["SECTION", float, ".heatmaplayer image", 1, "[km]"],
    ["TS_DIAGRAM", both, ".scatterlayer .point", 1000, "Potential temperature [°C]"],
    ["SCATTER", both, ".scatterlayer .point", 60, "Salinity"],
    ["TIME_SERIES", { ...float, groupBy: ["MONTH"] }, ".recharts-dot", 23, "Jul 2024"],
    ["HISTOGRAM", float, ".recharts-rectangle", 5, "Profiles"],
    ["BARS", { subject: "PROFILES", statistic: "COUNT", groupBy: ["FLOAT"] }, ".recharts-rectangle", 5, "Float\u00a01900"],
    ["QC_DASHBOARD", { ...both, report: "QUALITY" }, ".recharts-rectangle", 2, "1: good"],
  ])("%s is drawn", async (kind, intent, marks, fewest, label) => {
    const { page, kinds, figure } = await answerOf(browser, server, { ...intent, chart: kind });
    expect(kinds[0]).toBe(kind);
    const drawing = await drawn(figure);
    await expect.poll(() => drawing.locator(marks).count()).toBeGreaterThanOrEqual(fewest);
    expect(await drawing.textContent()).toContain(label);
    if (["PROFILE", "QC_DASHBOARD"].includes(kind)) await expectAccessible(page);
  });

  test.each(["POSITION_MAP", "TRAJECTORY", "HEATMAP"])("%s is drawn, in the dark theme", async (kind) => {
    const { page, kinds, figure } = await answerOf(browser, server, { ...float, chart: kind }, { colorScheme: "dark" });
    expect(kinds[0]).toBe(kind);
    const drawing = await drawn(figure);
    // The basemap has no warm colour, and the upper half of the thermal scale has no other.
    await expect.poll(() => paintedShare(drawing, ([red, , blue]) => red > blue + 60)).toBeGreaterThan(0.0003);
    expect(await drawing.textContent()).toContain("[°C]");
    if (kind === "TRAJECTORY") await expectAccessible(page);
  });

  test("a dashboard draws each of its charts", async () => {
    const { page, kinds } = await answerOf(browser, server, { ...both, floats: [], places: [{ region: "Arabian Sea" }], chart: "DASHBOARD" });
    expect(new Set(kinds).size).toBeGreaterThan(3);
    for (const index of kinds.keys()) await drawn(page.getByRole("figure").nth(index));
  });

  test.each([
    ["Plotly", { ...cycle12, chart: "TS_DIAGRAM" }, (drawing) => drawing.locator(".scatterlayer .point").last()],
    ["Leaflet", { ...cycle12, chart: "TRAJECTORY" }, (drawing) => drawing.getByRole("application")],
    ["Recharts", { ...cycle12, cycles: { min: 12, max: 15 }, chart: "TIME_SERIES" }, (drawing) => leftmost(drawing.locator(".recharts-dot"))],
  ])("a point in %s leads to its profile", async (library, intent, pointOf) => {
    const { page, figure } = await answerOf(browser, server, intent);
    const drawing = await drawn(figure);
    expect(await drawing.getAttribute("data-library")).toBe(library.toUpperCase());
    await clickUntil(page, await pointOf(drawing), () => page.url().includes("/profiles/"));
    await page.getByRole("heading", { name: "Float 1902671, cycle 12" }).waitFor();
  });

  test("on a touch screen, a tap offers the profile and stays on the page", async () => {
    const { page, figure } = await answerOf(browser, server, { ...cycle12, chart: "TRAJECTORY" }, { hasTouch: true, isMobile: true, viewport: { width: 390, height: 800 } });
    const { x, y } = await middleOf((await drawn(figure)).getByRole("application"));
    await page.touchscreen.tap(x, y);
    await page.getByRole("link", { name: "Open profile 1902671_012" }).tap();
    await page.getByRole("heading", { name: "Float 1902671, cycle 12" }).waitFor();
  });

  test("a chart expands to full screen, and Escape returns to its button", async () => {
    const { page } = await open(browser, server.url, { viewport: { width: 1440, height: 900 } });
    const expand = (await ask(page, "temperature profile of float 1902671")).getByRole("button", { name: /^Expand/ }).first();
    await expand.press("Enter");
    const dialog = page.getByRole("dialog");
    await dialog.locator(".scatterlayer .js-line").first().waitFor({ state: "attached" });
    const { width, height } = await dialog.locator(".main-svg").first().boundingBox();
    expect([width > 1300, height > 700]).toEqual([true, true]);
    await expectAccessible(page);
    await page.keyboard.press("Escape");
    await expect.poll(() => expand.evaluate((button) => button === document.activeElement)).toBe(true);
  });

  test.each(["PROFILE", "HISTOGRAM"])("markup in the words of a %s stays text", async (chart) => {
    const markup = '<a href="#/map"><b>x</b></a>';
    const { figure } = await answerOf(browser, server, { ...float, chart, chartStyle: { title: markup, xLabel: markup, annotations: [{ text: markup, y: 5 }, { text: markup, x: 27 }] } });
    await drawn(figure);
    await expect.poll(async () => (await figure.textContent()).split("<b>x</b>").length - 1).toBe(4);
    expect(await figure.locator("a, b").count()).toBe(0);
  });

  test("a chart that fails leaves the answer and the other charts", async () => {
    // React logs what its boundaries catch, and here that is expected.
    const beforeLoad = async (page) => {
      await page.addInitScript(() => (console.error = () => {}));
      await page.route(/\/assets\/renderer-.*\.js$/, async (route) => {
        const response = await route.fetch();
        return (await response.text()).includes("plotly_click") ? route.fulfill({ contentType: "text/javascript", body: "throw new Error()" }) : route.fulfill({ response });
      });
    };
    const { page } = await open(browser, server.url, { beforeLoad });
    const exchange = await ask(page, "surface temperature in the Arabian Sea");
    await exchange.getByRole("figure").first().scrollIntoViewIfNeeded();
    await exchange.getByText("This chart could not be drawn").waitFor();
    await drawn(exchange.getByRole("figure").nth(1));
    expect(await exchange.textContent()).toContain("This rests on");
  });

  test("a chart far off the screen is let go, and drawn again on return", async () => {
    const { page } = await open(browser, server.url, { viewport: { width: 1000, height: 400 } });
    const first = (await ask(page, "track of float 1902671")).getByRole("figure").first();
    await drawn(first);
    for (const question of ["track of float 1902670", "track of float 2902093", "track of float 1902671"]) await ask(page, question);
    await drawn(page.getByRole("figure").last());
    await first.locator("canvas").first().waitFor({ state: "detached" });
    await drawn(first);
  });
});
