import { gzipSync } from "node:zlib";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { findChromium } from "./needs";
import { answerTo, ask, expectProfilePlot, launch, open } from "./page";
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

  test("a clarification is answered by picking a meaning", async () => {
    const { page } = await open(browser, server.url);
    const unclear = await ask(page, "temperature in the Arabian Sea since 03/04/2023");
    await unclear.getByText("Needs clarification").waitFor();

    const april = unclear.getByRole("region", { name: "Did you mean" }).getByRole("button", { name: /3 April/ });
    const exchange = await answerTo(page, () => april.click());
    await exchange.getByText(/April.*°C|°C.*April/).first().waitFor();
    expect(await exchange.getByText("Needs clarification").count()).toBe(0);
  });

  test("every starter gets a chart, and fits a phone", async () => {
    const { page } = await open(browser, server.url, { viewport: { width: 390, height: 800 }, colorScheme: "dark" });
    const starters = page.getByRole("region", { name: "Try" }).getByRole("button");
    await starters.first().waitFor();
    for (const starter of await starters.all()) {
      const exchange = await answerTo(page, () => starter.click());
      await exchange.locator("figure[aria-busy=false] .main-svg").first().waitFor();
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
      await page.getByRole("button", { name: "New conversation" }).click();
    }
  });

  test("markup in a question stays text", async () => {
    const { page } = await open(browser, server.url);
    const question = 'temperature in <b>bold</b> <img src="/missing"> sea';
    const exchange = await ask(page, question);
    expect(await exchange.getByRole("heading", { level: 2 }).textContent()).toBe(question);
    expect(await exchange.locator("b, img").count()).toBe(0);
  });

  test("the first screen needs under 250 KB of gzipped JavaScript", async () => {
    const { page, scripts } = await open(browser, server.url);
    await page.getByText(/simulated profiles from/).waitFor();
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
