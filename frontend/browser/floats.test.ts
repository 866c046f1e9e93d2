import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { clickUntil, drawn } from "./drawings";
import { findArgoArchives, findChromium } from "./needs";
import { answerTo, expectAccessible, launch, open } from "./page";
import { startServer } from "./server";

const chromium = findChromium();
const argo = findArgoArchives();

describe.skipIf(!chromium || !argo)("float and profile pages, on real Argo files", () => {
  let server, browser;
  beforeAll(async () => {
    server = await startServer([], ["floats", "bgc"].map((name) => join(argo, `${name}.tar.gz`)));
    browser = await launch(chromium);
  });
  afterAll(() => Promise.all([browser?.close(), server?.stop()]));

  const visit = async (path, options) => (await open(browser, `${server.url}/#/${path}`, options)).page;
  const figure = (page, name) => page.getByRole("figure", { name, exact: true });

  test("a float has its facts, track and depth-time plot, and steps through its cycles", async () => {
    const page = await visit("floats/1902671");
    await page.getByText("M Ravichandran").waitFor();
    await page.getByRole("heading", { name: "Cycle 70" }).waitFor();
    await drawn(figure(page, "Track of float 1902671"));
    await page.getByRole("slider", { name: "Cycle" }).press("Home");
    await page.getByRole("button", { name: "Next profile" }).click();
    await page.getByText("19 Oct 2023, 17.73°N 68.9°E").waitFor();
    await page.getByRole("button", { name: "Salinity", exact: true }).click();
    await figure(page, "Salinity").getByText("Float 1902671, cycle 2:").waitFor();
    const slab = await drawn(figure(page, "Salinity by depth and time"));
    await expectAccessible(page);
    await clickUntil(page, slab.locator(".heatmaplayer image"), () => page.url().includes("/profiles/1902671_"));
  });

  test("a question about a float is answered in the chat", async () => {
    const page = await visit("floats/1902671");
    const exchange = await answerTo(page, () => page.getByRole("button", { name: "Compare float 1902671 with its neighbours" }).click());
    expect(await exchange.getByRole("group", { name: "Read as" }).textContent()).toContain("1902671");
  });

  test("profiles with no time are listed, and say that no answer uses them", async () => {
    const page = await visit("floats/2902093");
    await page.getByText("234 (18 with no usable time or position)").waitFor();
    await page.getByText("List its 234 profiles").click();
    await page.getByRole("row").filter({ hasText: "No usable time" }).first().getByRole("link").click();
    await page.getByText("no answer uses this profile").waitFor();
  });

  test("a track says which positions are estimated", async () => {
    const page = await visit("floats/2902093");
    await page.getByText("A ring is an estimated position.").waitFor();
    await page.getByText("List its 234 profiles").click();
    await page.getByRole("table").waitFor();
    expect(await page.getByText(/°E \(estimated\)/).count()).toBe(4);
  });

  test("a profile shows raw against adjusted values, and their flags, as the API has them", async () => {
    const query = '{ profile(id: "6903574_020") { measurements(filter: { variables: [OXYGEN], includeRejected: true }, first: 10000) { nodes { raw adjusted rawFlag } } } }';
    const levels = (await server.query(query)).profile.measurements.nodes;
    const page = await visit("profiles/6903574_020", { colorScheme: "dark" });
    const oxygen = page.getByRole("figure", { name: /oxygen/i });
    const drawing = await drawn(oxygen);
    expect(await drawing.locator(".legendtext").allTextContents()).toEqual(expect.arrayContaining(["Raw", "Adjusted"]));
    const panel = oxygen.locator("..");
    expect(await panel.textContent()).toContain(`3: probably bad (${levels.filter(({ rawFlag }) => rawFlag === 3).length})`);
    await panel.getByText(/^Every level/).click();
    await panel.getByRole("table").waitFor();
    const index = levels.findIndex((level) => level.adjusted !== null);
    const [, , raw, , adjusted] = await panel.getByRole("row").nth(index + 1).getByRole("cell").allTextContents();
    expect([Number(raw), Number(adjusted)]).toEqual([expect.closeTo(levels[index].raw, 1), expect.closeTo(levels[index].adjusted, 1)]);
    expect(Math.abs(raw - adjusted)).toBeGreaterThan(1);
    expect(await panel.getByRole("row").count()).toBe(levels.length + 1);
    await expectAccessible(page);
    await page.getByRole("button", { name: "Adjusted less raw" }).click();
    await (await drawn(oxygen)).getByText(/^Change in .*oxygen/).waitFor();
  });

  test("a step to the next profile changes the link and keeps the keyboard's place, on a phone too", async () => {
    const page = await visit("profiles/1902671_012", { viewport: { width: 390, height: 800 } });
    await page.getByText("27 Jan 2024, 14:06 UTC").waitFor();
    await page.getByRole("button", { name: "Next profile" }).press("Enter");
    await page.getByRole("heading", { name: "Float 1902671, cycle 13" }).waitFor();
    await page.keyboard.press("Enter");
    await figure(page, "Temperature").getByText("Float 1902671, cycle 14:").waitFor();
    expect(page.url()).toMatch(/profiles\/1902671_014$/);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  });

  test.each([
    ["floats/1234567", "This float is not loaded"],
    ["profiles/1902671_999", "This profile is not loaded"],
  ])("%s says that it is not loaded", async (path, words) => {
    await (await visit(path)).getByText(words).waitFor();
  });
});

describe.skipIf(!chromium)("the simulated fleet", () => {
  let server, browser;
  beforeAll(async () => {
    server = await startServer(["--demo"]);
    browser = await launch(chromium);
  });
  afterAll(() => Promise.all([browser?.close(), server?.stop()]));

  test("is marked on the map, on a float and on a profile", async () => {
    const { wmos, profiles } = (await server.query("{ floatPositions { wmos profiles } }")).floatPositions;
    for (const path of ["map", `floats/${wmos[0]}`, `profiles/${profiles[0]}`]) {
      const { page } = await open(browser, `${server.url}/#/${path}`);
      await page.getByRole("main").getByText("Simulated", { exact: true }).waitFor();
      if (path !== "map") await page.getByRole("figure").getByText(/^Simulated float/).first().waitFor();
    }
  });
});
