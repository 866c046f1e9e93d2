import axe from "axe-core";
import { chromium } from "playwright-core";
import { expect, onTestFinished } from "vitest";

export function launch(executablePath) {
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Opens a page that fails its test by logging an error outside `expects`, or by reaching for a host outside `alsoReaches`. */
export async function open(browser, url, { beforeLoad, expects, alsoReaches = [], ...options } = {}) {
  const context = await browser.newContext(options);
  context.setDefaultTimeout(60_000);
  const page = await context.newPage();
  const faults = [];
  const socketEvents = [];
  const scripts = [];

  // The context hears the tabs that the page opens too.
  context.on("console", (message) => message.type() === "error" && !expects?.test(message.text()) && faults.push(message.text()));
  context.on("weberror", (event) => faults.push(event.error().message));
  page.on("response", (response) => response.request().resourceType() === "script" && scripts.push(response));
  page.on("websocket", (socket) =>
    socket.on("framereceived", ({ payload }) => {
      const event = JSON.parse(payload).payload?.data?.runEvents;
      if (event) socketEvents.push(event.__typename);
    }),
  );
  await context.route(
    (target) => ![new URL(url).origin, ...alsoReaches].includes(target.origin),
    (route) => {
      faults.push(`a request to ${route.request().url()}`);
      return route.abort();
    },
  );
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });

  await beforeLoad?.(page);
  await page.goto(url);
  return { page, socketEvents, scripts };
}

/** Does something that asks a question, and returns the new exchange once it is done. */
export async function answerTo(page, asking) {
  const earlier = await page.getByRole("article").count();
  await asking();
  const exchange = page.getByRole("article").nth(earlier);
  await exchange.getByRole("status", { name: "Progress" }).getByText(/^Done/).waitFor();
  return exchange;
}

export function ask(page, question) {
  return answerTo(page, async () => {
    await page.getByRole("combobox", { name: "Question" }).fill(question);
    await page.keyboard.press("Enter");
  });
}

/** Checks that an exchange has drawn temperature against depth, with depth running down. */
export async function expectProfilePlot(exchange) {
  await exchange.getByRole("figure").first().scrollIntoViewIfNeeded();
  const plot = exchange.getByRole("figure").filter({ hasText: "Depth [m]" }).filter({ hasText: "Temperature [°C]" }).first();
  await plot.locator(".scatterlayer .js-line").first().waitFor();
  const ticks = await plot.locator(".ytick text").evaluateAll((labels) =>
    labels.map((label) => ({ depth: Number(label.textContent), top: label.getBoundingClientRect().top })),
  );
  const downwards = ticks.sort((a, b) => a.top - b.top).map(({ depth }) => depth);
  expect(downwards.at(-1)).toBeGreaterThan(downwards[0]);
}

/** Checks that axe finds nothing serious or critical on the page as it stands. */
export async function expectAccessible(page) {
  // A colour that is changing would be judged halfway.
  await page.waitForFunction(() => document.getAnimations().every((animation) => !(animation instanceof CSSTransition)));
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`))).toEqual([]);
}
