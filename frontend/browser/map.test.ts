import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { drawn, middleOf, paintedShare } from "./drawings";
import { findArgoArchives, findChromium } from "./needs";
import { answerTo, ask, expectAccessible, launch, open } from "./page";
import { startServer } from "./server";

const chromium = findChromium();
const argo = findArgoArchives();
const onePixel = Buffer.from("iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==", "base64");

describe.skipIf(!chromium || !argo)("the map, on real Argo files", () => {
  let server, browser;
  beforeAll(async () => {
    server = await startServer([], [join(argo, "floats.tar.gz")]);
    browser = await launch(chromium);
  });
  afterAll(() => Promise.all([browser?.close(), server?.stop()]));

  function partsOf(page) {
    const [map, panel] = [page.getByRole("application", { name: "Map of the floats" }), page.getByRole("region", { name: "Selection" })];
    const ready = () => page.locator("[aria-busy=false] > .sea-map canvas[width]:not([width='0'])").first().waitFor();
    return { page, map, panel, ready, button: (name) => page.getByRole("button", { name, exact: true }) };
  }

  async function openMap(options) {
    const parts = partsOf((await open(browser, `${server.url}/#/map`, { viewport: { width: 1440, height: 900 }, reducedMotion: "reduce", ...options })).page);
    await parts.ready();
    return parts;
  }

  /** Puts a float in the middle of the map, with nothing chosen. */
  async function centreOn({ page, map, panel, button }, wmo) {
    await page.getByRole("textbox", { name: /Find a float/ }).fill(wmo);
    await page.keyboard.press("Enter");
    await panel.getByRole("heading", { name: `Float ${wmo}` }).waitFor();
    await button("Clear the selection").click();
    return middleOf(map);
  }

  const loadLine = (page, text) => page.locator("input[type=file]").setInputFiles({ name: "track.csv", mimeType: "text/csv", buffer: Buffer.from(text) });

  test("it shows every float, and the time filter narrows them", async () => {
    const { page } = await openMap();
    const { status, floats } = await server.query('{ status { floats } floats(filter: { periods: [{ start: "2024-03-01", end: "2024-04-01" }] }) { totalCount } }');
    await page.getByText(`${status.floats} floats`, { exact: true }).waitFor();
    await expectAccessible(page);
    await page.getByLabel("From", { exact: true }).fill("2024-03-01");
    await page.getByLabel("To", { exact: true }).fill("2024-03-31");
    expect(floats.totalCount).toBeLessThan(status.floats);
    await page.getByText(`${floats.totalCount} floats, each at its last profile in the period`).waitFor();
    await page.getByLabel("To", { exact: true }).fill("1990-01-01");
    await page.getByText("No float took a profile in this period.").waitFor();
  });

  test("a click on a float shows its track and leads to its page, and Back returns to it", async () => {
    const parts = await openMap();
    const { page, map, panel } = parts;
    const { x, y } = await centreOn(parts, "1902671");
    await page.mouse.move(x, y);
    await page.getByRole("tooltip").getByText("Float 1902671").waitFor();
    await page.mouse.click(x, y);
    await expect.poll(() => paintedShare(map, (colour) => colour.join() === "18,48,61", 1)).toBeGreaterThan(0.0002);
    await panel.getByRole("link", { name: "Open the float" }).click();
    await page.getByRole("heading", { name: "Float 1902671", level: 1 }).waitFor();
    await page.goBack();
    await parts.ready();
    await page.mouse.move(x + 1, y);
    await page.getByRole("tooltip").getByText("Float 1902671").waitFor();
  });

  test("a box that is dragged is answered in the chat, for the map's period", async () => {
    const parts = await openMap();
    const { page, panel, button } = parts;
    const { x, y } = await centreOn(parts, "1902671");
    await page.getByLabel("From", { exact: true }).fill("2024-01-01");
    await page.getByLabel("To", { exact: true }).fill("2024-12-31");
    await button("Box").click();
    await page.mouse.move(x - 120, y - 120);
    await page.mouse.down();
    await page.mouse.move(x + 120, y + 160, { steps: 3 });
    await page.mouse.up();
    const counted = await panel.getByText(/profiles from .* 31 December 2024/).textContent();
    const [, south, north, west, east] = /([\d.]+)°N to ([\d.]+)°N, ([\d.]+)°E to ([\d.]+)°E/.exec(await panel.textContent());
    const box = `{ west: ${west}, south: ${south}, east: ${east}, north: ${north} }`;
    const { profiles } = await server.query(`{ profiles(filter: { places: [{ box: ${box} }], periods: [{ start: "2024-01-01", end: "2025-01-01" }] }) { totalCount } }`);
    expect(profiles.totalCount).toBeGreaterThan(30);
    expect(counted).toMatch(new RegExp(`^${profiles.totalCount} profiles`));
    await expectAccessible(page);
    const exchange = await answerTo(page, () => button("Overview of this area").click());
    expect(await exchange.textContent()).toContain(`${profiles.totalCount} profiles within ${south}°N to ${north}°N, ${west}°E to ${east}°E`);
  });

  test("a polygon goes with a question that is typed", async () => {
    const parts = await openMap();
    const { page, panel, button } = parts;
    const { x, y } = await centreOn(parts, "1902671");
    await button("Polygon").click();
    for (const [across, down] of [[0, -150], [200, 200], [0, 300]]) await page.mouse.click(x + across, y + down);
    await button("Undo").click();
    await page.mouse.dblclick(x - 200, y + 200);
    await panel.getByText("3 corners").waitFor();
    const [count] = /^\d+ profiles/.exec(await panel.getByText(/profiles from/).textContent());
    await button("Ask something else").click();
    expect(await (await ask(page, "how many profiles are there")).textContent()).toContain(count);
  });

  test("a line from a file gives a section, and a bad file gives its cause", async () => {
    const { page, panel, button } = await openMap();
    await loadLine(page, "name,depth\na,1\n");
    expect(await page.getByRole("alert").textContent()).toMatch(/track\.csv: .*latitude/i);
    await loadLine(page, "lat;lon\n15;66\n19;70\n");
    await panel.getByText("from 15°N 66°E to 19°N 70°E").waitFor();
    const exchange = await answerTo(page, () => button("Temperature section along this line").click());
    await (await drawn(exchange.getByRole("figure").first())).locator(".heatmaplayer image").waitFor();
  });

  test("the keyboard alone draws a box across 180°, and picks a point", async () => {
    const { page, map, panel, button } = await openMap();
    await loadLine(page, "lat,lon\n0,179\n2,-179\n");
    await panel.getByText("from 0° 179°E to 2°N 179°W").waitFor();
    await button("Box").press("Enter");
    const cross = page.locator("p[aria-live]", { hasText: "°" });
    const move = async (...keys) => {
      for (const key of keys) {
        const before = await cross.textContent();
        await page.keyboard.press(key);
        await expect.poll(() => cross.textContent()).not.toBe(before);
      }
    };
    await move("ArrowLeft");
    await page.keyboard.press("Enter");
    await move("ArrowRight", "ArrowRight", "ArrowUp");
    await page.keyboard.press("Enter");
    await panel.getByText(/17\d\.?\d*°E to 17\d\.?\d*°W/).waitFor();
    await panel.getByText("No profile is loaded here.").waitFor();
    await map.press("Enter");
    await panel.getByRole("heading", { name: /°N 17.*°W/ }).waitFor();
    const exchange = await answerTo(page, () => button("Nearest floats to here").press("Enter"));
    expect(await exchange.textContent()).toMatch(/The nearest to [\d.]+°N 17[\d.]+°W is float/);
  });

  test("the region in question is framed and outlined", async () => {
    const { page, map, ready } = partsOf((await open(browser, server.url)).page);
    await ask(page, "how many floats are in the Bay of Bengal");
    await page.getByRole("link", { name: "Map", exact: true }).click();
    await page.getByText("In question: Bay of Bengal").waitFor();
    await ready();
    await expect.poll(() => paintedShare(map, (colour) => colour.join() === "18,48,61")).toBeGreaterThan(0.00005);
    await map.press("Enter");
    await page.getByRole("region", { name: "Selection" }).getByText(/1\d\.?\d*°N 8\d\.?\d*°E/).waitFor();
  });

  test("OpenStreetMap's tiles load only when they are asked for, with their credit", async () => {
    const tiles = [];
    // A page's route comes before the context's, and answers in the host's place.
    const beforeLoad = (page) => page.route("https://tile.openstreetmap.org/**", (route) => (tiles.push(route.request().url()), route.fulfill({ contentType: "image/png", body: onePixel })));
    const { page, button } = await openMap({ beforeLoad });
    expect(tiles).toEqual([]);
    await button("OpenStreetMap").click();
    await page.locator("img.leaflet-tile-loaded").first().waitFor();
    expect(tiles[0]).toMatch(/org\/\d+\/\d+\/\d+\.png$/);
    await page.getByRole("link", { name: "© OpenStreetMap contributors" }).waitFor();
    await button("OpenStreetMap").click();
    await page.locator("img.leaflet-tile").first().waitFor({ state: "detached" });
  });

  test("on a phone, two taps draw a box", async () => {
    const { page, map, panel, button } = await openMap({ hasTouch: true, isMobile: true, viewport: { width: 390, height: 800 }, colorScheme: "dark" });
    await button("Box").tap();
    const { x, y } = await middleOf(map);
    await page.touchscreen.tap(x - 60, y);
    await page.touchscreen.tap(x + 60, y + 80);
    await panel.getByRole("heading", { name: "Box" }).waitFor();
    expect(await map.locator("..").getAttribute("data-by-keys")).toBe("false");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    await expectAccessible(page);
  });
});
