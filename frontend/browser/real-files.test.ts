import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { findArgoArchives, findChromium } from "./needs";
import { ask, expectProfilePlot, launch, open } from "./page";
import { startServer } from "./server";

const chromium = findChromium();
const argo = findArgoArchives();

describe.skipIf(!chromium || !argo)("on real Argo files", () => {
  let server, browser;
  beforeAll(async () => {
    const archives = ["floats", "daily", "cycles", "bgc", "nodc"].map((name) => join(argo, `${name}.tar.gz`));
    server = await startServer(["--now", "2024-04-15"], archives);
    browser = await launch(chromium);
  });
  afterAll(() => Promise.all([browser?.close(), server?.stop()]));

  test("the true answer comes over WebSocket, and nothing says simulated", async () => {
    const { page, socketEvents } = await open(browser, server.url);
    await page.getByText(/\d profiles from/).waitFor();

    const exchange = await ask(page, "how warm was the Arabian Sea last month");
    expect(socketEvents.slice(0, 2)).toEqual(["Interpreted", "Planned"]);
    expect(socketEvents.at(-1)).toBe("Completed");
    await exchange.getByText(/Arabian Sea.*28\.39 °C|28\.39 °C.*Arabian Sea/).first().waitFor();
    await exchange.getByRole("cell", { name: "28.39", exact: true }).waitFor();
    expect(await exchange.getByRole("region", { name: "Evidence" }).getByRole("definition").first().textContent()).toMatch(/^24\b/);
    await expectProfilePlot(exchange);
    expect(await page.getByText(/simulated/i).count()).toBe(0);
  });
});
