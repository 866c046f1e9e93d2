import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { drawn } from "./drawings";
import { mirrorOf, serveMirror } from "./mirror";
import { findArgoArchives, findChromium } from "./needs";
import { answerTo, ask, expectAccessible, launch, open } from "./page";
import { remove, startServer, unpack } from "./server";

const chromium = findChromium();
const argo = findArgoArchives();

describe.skipIf(!chromium || !argo)("the Data page, with a local mirror of real Argo files", () => {
  let browser, folder, mirror;
  const floatFile = (wmo) => join(folder, "floats", `${wmo}_prof.nc`);
  const listed = (sea, from = "", before = "9999") => mirror.profiles.filter((one) => one.sea === sea && one.time >= from && one.time < before);
  beforeAll(async () => {
    folder = await unpack([join(argo, "floats.tar.gz")]);
    // The first is in the Bay of Bengal, and the others are in the Arabian Sea.
    mirror = await mirrorOf([1902670, 1902671, 1902672, 1902673].map(floatFile));
    browser = await launch(chromium);
  });
  afterAll(() => Promise.all([browser?.close(), folder && remove(folder)]));

  /** Opens a page of a new store, which syncs from the mirror. */
  async function visit(path, { flags = [], files = [], ...options } = {}) {
    const gdac = await serveMirror(mirror);
    const server = await startServer(flags, files, { FLOATCHAT_SYNC_SOURCE: gdac.url });
    onTestFinished(() => (gdac.stop(), server.stop()));
    const { page } = await open(browser, `${server.url}/#/${path}`, options);
    const section = (name) => page.getByRole("region", { name });
    const button = (name) => page.getByRole("button", { name });
    return {
      page, gdac, server, section, button,
      job: (name) => section("Current jobs").getByRole("group", { name }),
      figure: (name) => section("What is loaded").getByRole("term").getByText(name, { exact: true }).locator("..").getByRole("definition").allTextContents(),
      stored: async () => (await server.query("{ status { profiles } }")).status.profiles,
    };
  }

  const quickStart = /Fetch the real Arabian Sea/;

  test("one click leads from an empty store to the real Arabian Sea, with live progress", async () => {
    const { page, gdac, section, button, job, figure } = await visit("");
    const wanted = listed("Arabian Sea", "2024");
    const release = gdac.hold(/1902673/);
    await button(quickStart).click();
    const sync = job(/^Sync: Arabian Sea/);
    await sync.getByText(/^Fetching files: 2 of 3, [\d.]+ MB$/).waitFor();
    expect(await sync.getByRole("progressbar").getAttribute("aria-valuenow")).toBe("66");
    expect(await button(quickStart).count()).toBe(0);
    await expectAccessible(page);

    release();
    await sync.getByText(`Completed. Profiles: ${wanted.length} new.`).waitFor();
    await expect.poll(() => figure("Profiles")).toEqual([String(wanted.length), expect.stringMatching(/^4 Jan 2024\s–\s30 Aug 2025$/)]);
    expect(await figure("Floats")).toEqual(["3"]);
    expect(await figure("Newest profile")).toEqual([expect.stringMatching(/^\d+ (months|years) ago$/), "30 Aug 2025"]);
    await expect.poll(() => figure("Last loaded")).toEqual([expect.stringMatching(/^just now|minutes ago$/), expect.stringMatching(/^3 files/)]);
    await section("What is loaded").getByRole("row", { name: `Arabian Sea ${wanted.length} 3` }).waitFor();
    expect((await sync.boundingBox()).y).toBeLessThan(300);
    await drawn(page.getByRole("figure", { name: "Where" }));
    const months = new Set(wanted.map(({ time }) => time.slice(0, 7)));
    const bars = (await drawn(page.getByRole("figure", { name: "When" }))).locator(".barlayer .point");
    await expect.poll(() => bars.count()).toBe(months.size);
    await expectAccessible(page);

    await page.getByRole("link", { name: "Ask a question" }).click();
    const exchange = await answerTo(page, () => page.getByRole("group", { name: "Try" }).getByRole("button").first().click());
    await drawn(exchange.getByRole("figure").first());
  });

  test("one click replaces the simulated fleet, and its banner goes", async () => {
    const { page, button, job, figure } = await visit("data", { flags: ["--demo"] });
    await expect.poll(() => figure("Simulated profiles")).toHaveLength(2);
    await button(quickStart).click();
    await job(/^Sync/).getByText(/Real data has replaced the simulated fleet/).waitFor();
    await page.getByRole("complementary", { name: "Simulated data" }).waitFor({ state: "detached" });
    await expect.poll(async () => (await figure("Profiles"))[0]).toBe(String(listed("Arabian Sea", "2024").length));
  });

  test("an estimate fetches no data, and its sync fetches what it said, on a phone", async () => {
    const { page, button, job, stored } = await visit("data", { viewport: { width: 390, height: 800 }, colorScheme: "dark" });
    const estimate = page.getByRole("group", { name: "Estimate", exact: true });
    await page.getByLabel("Sea or region").fill("Arabain Sae of Mars");
    await button("See how much it is").click();
    await page.getByRole("alert").getByText(/Arabain Sae of Mars/).waitFor();

    // The last day is that of a profile, which must be included.
    const wanted = listed("Bay of Bengal", "2024").slice(0, 12);
    await page.getByLabel("Sea or region").fill("Bay of Bengal");
    await button("See how much it is").click();
    await estimate.getByText(`lists ${listed("Bay of Bengal").length} profiles`).waitFor();
    await page.getByLabel("From").fill("2024-01-01");
    await estimate.waitFor({ state: "detached" });
    await page.getByLabel("To, included").fill(wanted.at(-1).time.slice(0, 10));
    await button("See how much it is").click();
    await estimate.getByText(/lists 12 profiles from 1 float\. The sync fetches 12 profiles, roughly [\d.]+ MB/).waitFor();
    expect(await stored()).toBe(0);
    await expectAccessible(page);

    await button("Start the sync").click();
    await job(/^Sync: Bay of Bengal/).getByText("Completed. Profiles: 12 new.").waitFor();
    expect(await stored()).toBe(12);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  });

  test("questions are answered during a sync, a cancel keeps what came, and a refresh fetches the rest", async () => {
    const { page, gdac, section, button, job, stored } = await visit("");
    const wanted = listed("Arabian Sea", "2024");
    const early = wanted.filter(({ wmo }) => wmo !== "1902673").length;
    const release = gdac.hold(/1902673/);
    await button(quickStart).click();
    await expect.poll(stored).toBe(early);
    await page.getByRole("link", { name: "New conversation" }).click();
    await (await ask(page, "how many profiles are there")).getByText(String(early), { exact: true }).first().waitFor();

    await page.getByRole("link", { name: "Data", exact: true }).click();
    await page.reload();
    await job(/^Sync/).getByRole("button", { name: "Cancel" }).click();
    await job(/^Sync/).getByText(`Cancelled. Profiles: ${early} new.`).waitFor();
    await section("Selections").getByText(/never synced in full/).waitFor();

    release();
    await button(/^Refresh: Arabian Sea/).click();
    await job(/^Sync/).getByText(`Completed. Profiles: ${wanted.length - early} new`).waitFor();
    await section("Selections").getByText(new RegExp(`^${wanted.length} profiles from .*, synced`)).waitFor();
    await section("Earlier jobs").getByText(/^Cancelled/).waitFor();
  });

  test("a sync says why it failed, and which files it went without", async () => {
    const { page, gdac, button, job } = await visit("");
    gdac.lose(/index/);
    await button(quickStart).click();
    await job(/^Sync/).getByText(/ar_index_global_prof\.txt/).waitFor();
    await expectAccessible(page);

    gdac.lose(/1902673/);
    await button(quickStart).click();
    await job(/^Sync/).getByText(/^Ended with failures/).waitFor();
    await job(/^Sync/).getByText(/\d+ files? failed/).click();
    await job(/^Sync/).getByRole("listitem").filter({ hasText: /does not have the file.*1902673/ }).waitFor();
  });

  test("dropped files are loaded, and a bad one is listed with its cause, its name as text", async () => {
    const { page, section, job, figure } = await visit("data");
    await page.getByRole("group", { name: "Your own files" }).waitFor();
    const files = { "1902671_prof.nc": (await readFile(floatFile(1902671))).toString("base64"), "<b>notes.nc": btoa("hello") };
    const dataTransfer = await page.evaluateHandle((contents) => {
      const transfer = new DataTransfer();
      for (const [name, text] of Object.entries(contents)) transfer.items.add(new File([Uint8Array.from(atob(text), (one) => one.charCodeAt(0))], name));
      return transfer;
    }, files);
    await page.getByRole("heading", { level: 1 }).dispatchEvent("drop", { dataTransfer });
    await job(/^Upload/).getByText("Ended with failures. Profiles: 70 new.").waitFor();
    await section("Files that failed").getByRole("listitem").filter({ hasText: /not NetCDF.*notes\.nc/ }).waitFor();
    expect(await page.locator("b").count()).toBe(0);
    await expectAccessible(page);

    await page.getByLabel("Choose files").setInputFiles(floatFile(1902672));
    await job("Upload: 1902672_prof.nc").getByText("Completed. Profiles: 70 new.").waitFor();
    await expect.poll(async () => (await figure("Profiles"))[0]).toBe("140");
  });

  test("an upload goes on behind another page, and does not pull the user back", async () => {
    const { page, button, stored } = await visit("data");
    let send;
    await page.route("**/uploads", (route) => (send = () => route.continue()));
    const file = { name: "1902671_prof.nc", mimeType: "application/x-netcdf", buffer: await readFile(floatFile(1902671)) };
    await page.getByLabel("Choose files").setInputFiles(file);
    const go = async (name) => {
      await page.getByRole("link", { name, exact: true }).click();
      await page.getByRole("heading", { name, level: 1 }).waitFor();
    };
    await go("Settings");
    await go("Data");
    await page.getByText(/^Sending 1 file/).waitFor();
    await button("Cancel").waitFor();
    await go("Settings");
    await expect.poll(() => send).toBeDefined();
    await Promise.all([page.waitForResponse("**/uploads"), send()]);
    await expect.poll(stored).toBe(70);
    expect(page.url()).toMatch(/settings$/);
  });

  test("an empty answer leads to the Data page, and once an index is known it offers what is missing", async () => {
    const { page, button, job } = await visit("");
    const question = "salinity in the Bay of Bengal in 2024";
    await (await ask(page, question)).getByRole("link", { name: "Add data" }).click();
    await button(quickStart).click();
    await job(/^Sync/).getByText(/^Completed/).waitFor();

    await page.getByRole("link", { name: "Ask a question" }).click();
    const empty = await ask(page, question);
    const { length } = listed("Bay of Bengal", "2024", "2025");
    await expectAccessible(page);
    const again = await answerTo(page, () => empty.getByRole("button", { name: `Fetch ${length} profiles and ask again` }).click());
    await again.getByText(`This rests on ${length} profiles from 1 float`).waitFor();
    expect(await again.getByRole("group", { name: "More data" }).count()).toBe(0);
    expect(await page.getByRole("article").count()).toBe(2);
  });

  test.each([
    ["with its profiles, but for the user's own", "Remove it with its profiles", () => 70],
    ["and its profiles are kept", "Remove it, and keep its profiles", () => listed("Arabian Sea", "2024").filter(({ wmo }) => wmo !== "1902671").length + 70],
  ])("a selection is removed %s", async (_, choice, left) => {
    const { page, server, section, button, job, figure } = await visit("data", { files: [floatFile(1902671)] });
    await section("What is loaded").waitFor();
    // A job that another client starts shows too.
    await server.query('mutation { startSync(selection: { region: "Arabian Sea", since: "2024-01-01" }) { job { id } } }');
    await section("Selections").getByText(/, synced/).waitFor();
    await button(/^Remove: Arabian Sea/).click();
    await expectAccessible(page);
    await button(choice).click();
    await job(/^Removal: Arabian Sea/).getByText(/^Completed/).waitFor();
    await section("Selections").waitFor({ state: "detached" });
    await expect.poll(async () => (await figure("Profiles"))[0]).toBe(String(left()));
  });
});
