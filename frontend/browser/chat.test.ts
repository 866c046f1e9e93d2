import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { findArgoArchives, findChromium } from "./needs";
import { answerTo, ask, expectAccessible, expectProfilePlot, launch, open } from "./page";
import { startServer } from "./server";
import { socketGate } from "./socket";

const chromium = findChromium();
const argo = findArgoArchives();
const warmth = "how warm was the Arabian Sea last month";

const chipsOf = (exchange) => exchange.getByRole("group", { name: "Read as" }).getByRole("button");
const chipTexts = async (exchange) => (await chipsOf(exchange).allTextContents()).map((text) => text.trim());
const sentenceOf = (exchange) => exchange.getByText(/This rests on/).first().textContent();

describe.skipIf(!chromium || !argo)("the chat, on real Argo files", () => {
  let server, browser;
  beforeAll(async () => {
    const archives = ["floats", "daily", "cycles", "bgc", "nodc"].map((name) => join(argo, `${name}.tar.gz`));
    server = await startServer(["--now", "2024-04-15"], archives);
    browser = await launch(chromium);
  });
  afterAll(() => Promise.all([browser?.close(), server?.stop()]));

  test("the true answer comes over WebSocket, and a follow-up builds on it", async () => {
    const { page, socketEvents } = await open(browser, server.url);
    await page.getByText(/\d profiles from/).waitFor();
    await page.getByRole("group", { name: "Try" }).waitFor();
    await expectAccessible(page);

    const exchange = await ask(page, warmth);
    expect(socketEvents.slice(0, 2)).toEqual(["Interpreted", "Planned"]);
    expect(socketEvents.at(-1)).toBe("Completed");
    expect(await sentenceOf(exchange)).toMatch(/Arabian Sea.*28\.39 °C/);
    await exchange.getByRole("cell", { name: "28.39", exact: true }).waitFor();
    expect(await exchange.getByRole("group", { name: "Evidence" }).getByRole("definition").first().textContent()).toMatch(/^24\b/);
    await expectProfilePlot(exchange);
    expect(await page.getByText(/simulated/i).count()).toBe(0);
    await expectAccessible(page);

    expect(await sentenceOf(await ask(page, "and at 100 m?"))).toMatch(/temperature at 100 m in the Arabian Sea in March 2024/);
  });

  test("a completion is chosen from the keyboard", async () => {
    const { page } = await open(browser, server.url, { colorScheme: "dark" });
    await page.getByRole("combobox", { name: "Question" }).fill("temperature in the Arabian S");
    const first = page.getByRole("option").first();
    await first.waitFor();
    await page.keyboard.press("ArrowDown");
    expect(await first.getAttribute("aria-selected")).toBe("true");
    await expectAccessible(page);
    const exchange = await answerTo(page, () => page.keyboard.press("Enter"));
    expect(await exchange.getByRole("heading", { level: 2 }).textContent()).toBe("temperature in the Arabian Sea");
    await expectProfilePlot(exchange);
    await expectAccessible(page);
  });

  test("a clarification is answered by picking a meaning", async () => {
    const { page } = await open(browser, server.url);
    const unclear = await ask(page, "temperature in the Arabian Sea since 03/04/2023");
    await unclear.getByText("Needs clarification").waitFor();
    await expectAccessible(page);
    const exchange = await answerTo(page, () => unclear.getByRole("group", { name: "Did you mean" }).getByRole("button", { name: /3 April/ }).click());
    expect(await chipTexts(exchange)).toContain("Period since 3 Apr 2023");
    expect(await sentenceOf(exchange)).toMatch(/3 April 2023.*°C/);
  });

  test("chips mark their defaults, and an edit gives what the same words would", async () => {
    const { page } = await open(browser, server.url);
    const first = await ask(page, warmth);
    expect(await chipTexts(first)).toEqual([
      "Variable temperature",
      "Statistic mean default",
      "Place Arabian Sea",
      "Period Mar 2024",
      "Depth surface default",
      "Quality standard default",
    ]);

    const editor = page.getByRole("dialog");
    const write = async (words) => {
      await editor.getByRole("textbox").fill(words);
      await page.keyboard.press("Enter");
    };
    const edit = (exchange, chip, action) =>
      answerTo(page, async () => {
        await chipsOf(exchange).filter({ hasText: chip }).click();
        await action();
      });

    const moved = await edit(first, "Place", async () => {
      await write("Bay of Bengal in 2020");
      expect(await editor.getByRole("alert").textContent()).toBe("“2020” was not understood as a place.");
      await expectAccessible(page);
      await write("Bay of Bengal");
    });
    await expect.poll(() => moved.evaluate((article) => article === document.activeElement && article.getBoundingClientRect().top < 120)).toBe(true);
    const earlier = await edit(moved, "Period", () => write("2023"));
    const deeper = await edit(earlier, "Depth", () => write("100 to 200"));
    const saltier = await edit(deeper, "Variable", () => write("salinity"));
    expect(await chipTexts(saltier)).toContain("Statistic mean default");
    const stricter = await edit(saltier, "Quality", () => editor.getByRole("button", { name: /Research/ }).click());
    const edited = await sentenceOf(stricter);

    await page.getByRole("link", { name: "New conversation" }).click();
    await page.getByRole("heading", { name: "Ask the ocean." }).waitFor();
    expect(await sentenceOf(await ask(page, "research quality salinity from 100 to 200 m in the Bay of Bengal in 2023"))).toBe(edited);
  });

  test("a refinement is adopted, and the first answer stays as it was", async () => {
    const { page } = await open(browser, server.url);
    const empty = await ask(page, "salinity within 100 km of Chennai last month");
    await expectAccessible(page);
    const adopt = empty.getByRole("group", { name: "Refinements" }).getByRole("button", { name: /within 150 km/ });
    const adopted = await answerTo(page, () => adopt.first().click());
    expect(await sentenceOf(adopted)).toMatch(/within 150 km of Chennai in March 2024 was 32\.86/);
    await empty.getByText("No data", { exact: true }).waitFor();
  });

  test("Power mode lights the DAG up as it runs, and shows costs, SQL, code and cache hits", async () => {
    const { gate, beforeLoad } = socketGate((event) => event.__typename === "StepFinished");
    const { page } = await open(browser, server.url, { beforeLoad });
    const question = "median salinity at 500 m in the Arabian Sea in 2023";
    await page.getByRole("radio", { name: "Power" }).check();
    const states = () => page.getByRole("group", { name: "Operators" }).locator("[data-state]").evaluateAll((steps) => [...new Set(steps.map((step) => step.dataset.state))]);

    const exchange = await answerTo(page, async () => {
      await page.getByRole("combobox", { name: "Question" }).fill(question);
      await page.keyboard.press("Enter");
      await expect.poll(states).toEqual(["running", "waiting"]);
      await expect.poll(() => gate.holding).toBe(true);
      gate.release();
    });
    await expect.poll(states).toEqual(["done"]);
    expect(await exchange.getByRole("list", { name: "Alternatives" }).textContent()).toMatch(/Standard depths.*ms/);
    await exchange.getByRole("button", { name: /^Aggregate.*median/ }).click();
    await exchange.getByRole("group", { name: "Step", exact: true }).getByText(/median salinity/).waitFor();
    await expectAccessible(page);

    await exchange.getByRole("tab", { name: "SQL" }).click();
    expect(await exchange.locator("pre").textContent()).toMatch(/SELECT.*FROM/s);
    await exchange.getByRole("tab", { name: "Python" }).click();
    expect(await exchange.locator("pre").textContent()).toMatch(/^import /m);

    const [graphiql] = await Promise.all([page.context().waitForEvent("page"), exchange.getByRole("link", { name: "Open in GraphiQL" }).click()]);
    await graphiql.locator(".graphiql-query-editor").getByText("MEDIAN").waitFor();
    await graphiql.getByRole("button", { name: /Execute query/ }).click();
    await graphiql.getByRole("region", { name: "Result Window" }).getByText(/median salinity at 500 m/).waitFor();
    await graphiql.close();

    await (await ask(page, question)).getByRole("button", { name: /\d from the cache/ }).waitFor();
  });

  test("a table sorts, and its data and pictures download", async () => {
    const { page } = await open(browser, server.url);
    const exchange = await ask(page, "monthly mean temperature in the Arabian Sea in 2023");
    const column = async () => (await exchange.locator("tbody td:nth-child(2)").allTextContents()).map(Number);
    const byMonth = await column();
    await exchange.getByRole("button", { name: "temperature [°C]", exact: true }).click();
    expect(await column()).toEqual(byMonth.toSorted((a, b) => a - b));
    expect(await column()).not.toEqual(byMonth);

    await exchange.getByRole("button", { name: "Download" }).click();
    await expectAccessible(page);
    const fetched = async (group, name) => {
      const link = page.getByRole("dialog").getByRole("group", { name: group }).first().getByRole("link", { name, exact: true });
      const [download] = await Promise.all([page.waitForEvent("download"), link.click()]);
      return readFile(await download.path());
    };
    const [, ...rows] = String(await fetched("The table", "CSV")).trim().split(/\r?\n/);
    expect(rows.map((row) => Number(Number(row.split(",")[1]).toFixed(2)))).toEqual(byMonth);
    expect((await fetched("Picture", "PNG")).toString("latin1", 1, 4)).toBe("PNG");
  });

  test("a large download is written by a job, and is on the Data page too", async () => {
    const { page } = await open(browser, server.url);
    const exchange = await ask(page, "temperature from 100 to 110 m in the Indian Ocean");
    await exchange.getByRole("button", { name: "Download" }).click();
    await page.getByRole("group", { name: "Their measured levels" }).getByRole("button", { name: "Parquet" }).click();
    const save = page.getByRole("link", { name: /^Save the file/ });
    await save.waitFor({ timeout: 240_000 });
    await page.goto(`${server.url}/#/data`);
    await page.getByRole("region", { name: "Earlier jobs" }).waitFor();
    const [download] = await Promise.all([page.waitForEvent("download"), save.click()]);
    const file = await readFile(await download.path());
    expect([file.toString("latin1", 0, 4), file.toString("latin1", file.length - 4)]).toEqual(["PAR1", "PAR1"]);
  });

  test("a conversation of more than a page of answers comes back whole", async () => {
    const questions = Array.from({ length: 23 }, (_, index) => `how many profiles were taken in ${2002 + index}`);
    for (const question of questions) await server.query(`mutation { ask(input: { question: "${question}", conversationId: "long" }) { run { answer { status } } } }`);
    const { page } = await open(browser, `${server.url}/#/c/long`);
    const shown = () => page.getByRole("article").evaluateAll((all) => all.map((article) => article.ariaLabel));
    await expect.poll(shown).toEqual(questions.slice(3));
    await page.getByRole("button", { name: "Show earlier answers" }).click();
    await expect.poll(shown).toEqual(questions);
  });

  test("a run resumes after its connection drops, and shows nothing twice", async () => {
    const { gate, beforeLoad } = socketGate((event) => event.__typename === "Completed");
    const { page } = await open(browser, server.url, { beforeLoad });
    let asks = 0;
    page.on("request", (request) => (asks += Number(request.postData()?.includes("mutation Ask") ?? false)));

    const exchange = await answerTo(page, async () => {
      await page.getByRole("combobox", { name: "Question" }).fill(warmth);
      await page.keyboard.press("Enter");
      await expect.poll(() => gate.holding).toBe(true);
      await page.getByRole("button", { name: "Stop" }).waitFor();
      await gate.drop();
    });
    expect({ asks, connections: gate.connections }).toEqual({ asks: 1, connections: 2 });
    expect(await sentenceOf(exchange)).toMatch(/28\.39 °C/);
    expect(await exchange.getByRole("figure").count()).toBe(2);
  });

  test("a reload in the middle of a run shows its answer once", async () => {
    const { gate, beforeLoad } = socketGate((event) => event.__typename === "Planned");
    const { page } = await open(browser, server.url, { beforeLoad });
    await page.getByRole("combobox", { name: "Question" }).fill(warmth);
    await page.keyboard.press("Enter");
    await expect.poll(() => gate.holding).toBe(true);
    await page.reload();
    await expect.poll(() => gate.connections).toBe(2);
    await expect.poll(() => page.getByRole("status", { name: "Progress" }).allTextContents()).toEqual(["Done"]);
    expect(await sentenceOf(page)).toMatch(/28\.39 °C/);
  });

  test("an answer's link reopens it, and its conversation is renamed and deleted", async () => {
    const { page } = await open(browser, server.url, { permissions: ["clipboard-read", "clipboard-write"] });
    await ask(page, "how many floats are in the Arabian Sea");
    const second = await ask(page, warmth);
    await ask(page, "and at 500 m?");
    await second.getByRole("link", { name: "Copy link" }).click();
    await second.getByText("Copied").waitFor();
    const link = await page.evaluate(() => navigator.clipboard.readText());

    const { page: reopened } = await open(browser, link);
    const linked = reopened.getByRole("article", { name: warmth });
    expect(await sentenceOf(linked)).toMatch(/28\.39 °C/);
    await expect.poll(async () => Math.abs((await linked.boundingBox()).y)).toBeLessThan(120);

    const history = reopened.getByRole("navigation", { name: "History" });
    await history.getByRole("button", { name: /how many floats/ }).click();
    await reopened.getByRole("textbox", { name: "Title" }).fill("March <b>survey</b>");
    await reopened.keyboard.press("Enter");
    await history.getByRole("link", { name: "March <b>survey</b>" }).waitFor();
    await history.getByRole("button", { name: /survey/ }).click();
    await reopened.getByRole("button", { name: "Delete", exact: true }).click();
    await reopened.getByRole("button", { name: "Delete it for good" }).click();
    await reopened.getByRole("heading", { name: "Ask the ocean." }).waitFor();
    await history.getByRole("link", { name: /survey/ }).waitFor({ state: "detached" });
    await page.reload();
    await page.getByText("There is no such conversation").waitFor();
  });

  test("Back from a float's page returns to the answer that led there", async () => {
    const { page } = await open(browser, server.url);
    const first = await ask(page, "tell me about float 1902671");
    for (const question of [warmth, "and at 500 m?"]) await ask(page, question);
    await first.getByRole("link", { name: "1902671", exact: true }).click();
    await page.getByRole("heading", { name: "Float 1902671", level: 1 }).waitFor();
    await page.goBack();
    await expect.poll(async () => Math.abs((await first.boundingBox()).y)).toBeLessThan(120);
  });

  test("the guard's refusal is shown, and the next question is answered", async () => {
    const { page } = await open(browser, server.url);
    await page.getByRole("combobox", { name: "Question" }).fill("temperature <script>alert(1)</script>");
    await page.keyboard.press("Enter");
    await page.getByText("FloatChat will not take this request.").waitFor();
    expect(await sentenceOf(await ask(page, warmth))).toContain("°C");
  });

  test("with the guard off, markup in a question stays text, live and from the history", async ({ onTestFinished }) => {
    const unguarded = await startServer([], [], { FLOATCHAT_GUARD: "off" });
    onTestFinished(unguarded.stop);
    const { page } = await open(browser, unguarded.url);
    const question = 'temperature in <b>bold</b> <img src="/missing"> sea';
    const exchange = await ask(page, question);
    for (const show of [() => {}, () => page.reload()]) {
      await show();
      expect(await exchange.getByRole("heading", { level: 2 }).textContent()).toBe(question);
      await page.getByRole("navigation", { name: "History" }).getByRole("link", { name: question }).waitFor();
      expect(await page.locator("b, img[src$=missing]").count()).toBe(0);
    }
  });
});
