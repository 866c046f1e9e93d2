import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { findArgoArchives, findChromium } from "./needs";
import { ask, expectAccessible, launch, open } from "./page";
import { startServer } from "./server";

const chromium = findChromium();
const argo = findArgoArchives();

describe.skipIf(!chromium || !argo)("the dashboard, on real Argo files", () => {
  let server, browser;
  beforeAll(async () => {
    server = await startServer([], [join(argo, "cycles.tar.gz")]);
    browser = await launch(chromium);
  });
  afterAll(() => Promise.all([browser?.close(), server?.stop()]));

  const loadedProfiles = async () => (await server.query("{ status { profiles } }")).status.profiles;

  test("a pinned answer outlives a reload, follows an ingest, and can be unpinned", async () => {
    const { page } = await open(browser, server.url);
    await (await ask(page, "how many profiles are there")).getByRole("button", { name: "Pin" }).click();
    await page.getByRole("link", { name: "Dashboard" }).click();
    await page.getByRole("heading", { name: "Dashboard" }).waitFor();
    await page.reload();

    const tile = page.getByRole("article");
    const shows = (count) => tile.getByText(count.toLocaleString("en"), { exact: false }).first().waitFor();
    const before = await loadedProfiles();
    await shows(before);
    await tile.getByText(/Live · computed/).waitFor();

    await server.ingest([join(argo, "daily.tar.gz")]);
    const after = await loadedProfiles();
    expect(after).toBeGreaterThan(before);
    await shows(after);
    await tile.getByText(/Live · changed/).waitFor();
    await expectAccessible(page);

    await tile.getByRole("button", { name: "Unpin" }).click();
    await page.getByText("Nothing is pinned yet").waitFor();
  });
});
