import { gzipSync } from "node:zlib";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { findChromium } from "./needs";
import { answerTo, ask, expectAccessible, expectProfilePlot, launch, open } from "./page";
import { startServer } from "./server";

const chromium = findChromium();

describe.skipIf(!chromium)("on the simulated fleet", () => {
  let server, browser;
  beforeAll(async () => {
    server = await startServer(["--demo"]);
    browser = await launch(chromium);
  });
  afterAll(() => Promise.all([browser?.close(), server?.stop()]));

  test("a question is answered over WebSocket and marked simulated, and so is its follow-up", async () => {
    const { page, socketEvents } = await open(browser, server.url);
    await page.getByRole("complementary", { name: "Simulated data" }).waitFor();

    const exchange = await ask(page, "how warm was the Arabian Sea last month");
    expect(socketEvents.slice(0, 2)).toEqual(["Interpreted", "Planned"]);
    expect(socketEvents.at(-1)).toBe("Completed");
    await exchange.getByText(/Arabian Sea.*\d\d\.\d\d °C|\d\d\.\d\d °C.*Arabian Sea/).first().waitFor();
    await exchange.getByText("Simulated", { exact: true }).waitFor();
    await exchange.getByRole("columnheader", { name: "temperature [°C]", exact: true }).waitFor();
    await expectProfilePlot(exchange);

    const followUp = await ask(page, "and the Bay of Bengal?");
    await followUp.getByText(/Bay of Bengal.*°C|°C.*Bay of Bengal/).first().waitFor();
  });

  test("every starter gets a chart, and fits a phone", async () => {
    const { page } = await open(browser, server.url, { viewport: { width: 390, height: 800 }, colorScheme: "dark" });
    const starters = page.getByRole("group", { name: "Try" }).getByRole("button");
    await starters.first().waitFor();
    for (const starter of await starters.all()) {
      const exchange = await answerTo(page, () => starter.click());
      await exchange.getByRole("figure").first().scrollIntoViewIfNeeded();
      await expect.poll(() => exchange.getByRole("figure").first().locator("[aria-busy=true]").count()).toBe(0);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
      await page.getByRole("link", { name: "New conversation" }).click();
      await starters.first().waitFor();
    }
    await page.getByRole("button", { name: "Menu" }).click();
    await page.getByRole("navigation", { name: "History" }).getByRole("link").first().waitFor();
    await expectAccessible(page);
  });

  test("the dive plays on the first visit alone, can be skipped, and keeps still under reduced motion", async () => {
    const diving = (page) => page.evaluate(() => document.getAnimations().some(({ animationName }) => animationName === "dive-cycle"));
    // The page's timers stand still, so that the dive cannot end before a slow machine has seen it.
    const beforeLoad = (page) => page.addInitScript(() => {
      const wait = setTimeout;
      window.setTimeout = (run, delay, ...rest) => wait(run, delay >= 3000 ? 1e6 : delay, ...rest);
    });
    const { page } = await open(browser, server.url, { beforeLoad });
    await expect.poll(() => diving(page)).toBe(true);
    await page.getByRole("button", { name: "Skip", exact: true }).click();
    expect(await diving(page)).toBe(false);
    await page.reload();
    await page.getByRole("button", { name: "How a float works" }).waitFor();

    const { page: still } = await open(browser, server.url, { reducedMotion: "reduce" });
    await still.getByText("Rising, it measures the water.").waitFor();
    expect(await diving(still)).toBe(false);
  });

  test("a theme and a mode that are chosen outlast a reload", async () => {
    const { page } = await open(browser, server.url, { colorScheme: "light" });
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    await page.getByRole("radio", { name: "Power" }).check();
    const light = await background();
    await page.getByRole("radio", { name: "Dark" }).check();
    await page.reload();
    await page.getByRole("link", { name: "GraphiQL" }).waitFor();
    expect([light, await background()]).toEqual(["rgb(242, 245, 244)", "rgb(8, 20, 28)"]);
  });

  test("the first screen needs under 250 KB of gzipped JavaScript", async () => {
    const { page, scripts } = await open(browser, server.url);
    await page.getByText(/simulated profiles from/).waitFor();
    expect(await scripts[0].headerValue("content-encoding")).toMatch(/gzip|zstd/);
    const sizes = await Promise.all(scripts.map(async (script) => gzipSync(await script.body()).length));
    expect(sizes).not.toHaveLength(0);
    expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(250_000);
  });

  test("GraphiQL runs an operation and a subscription", async () => {
    const { page, socketEvents } = await open(browser, `${server.url}/graphiql`);
    const editor = page.locator(".graphiql-query-editor .CodeMirror");
    const result = page.getByRole("region", { name: "Result Window" });
    const execute = () => page.getByRole("button", { name: /Execute query/ }).click();

    await editor.getByText("userErrors").waitFor();
    await execute();
    await result.getByText(/Arabian Sea/).waitFor();
    const { id } = JSON.parse(await result.locator(".CodeMirror").evaluate((box) => box.CodeMirror.getValue())).data.ask.run;

    await editor.click();
    await page.keyboard.press("ControlOrMeta+a");
    await page.keyboard.insertText(`subscription { runEvents(runId: "${id}") { __typename } }`);
    // GraphiQL reads its editor a moment after the last key.
    await page.getByRole("tab", { name: /Ask/ }).waitFor({ state: "detached" });
    await execute();
    await result.getByText("Completed").waitFor();
    expect(socketEvents).toContain("Interpreted");
  });
});
