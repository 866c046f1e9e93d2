import { join } from "node:path";
import { onTestFinished, test } from "vitest";
import { findArgoArchives, findChromium } from "./needs";
import { launch, open } from "./page";
import { startServer } from "./server";

const chromium = findChromium();
const argo = findArgoArchives();
const seas = ["Arabian Sea", "Bay of Bengal", "Indian Ocean", "North Atlantic Ocean", "Southern Ocean"];
const topics = ["temperature", "salinity at 100 m", "mixed layer depth by month", "T-S diagram", "list profiles", "floats", "salinity by year", "density at 500 m", "map the temperature", "temperature profile"];

/** Runs in the page. Scrolls from the top to the end at 1,500 pixels a second, and gives the time of each frame. */
async function scrollThrough() {
  const frame = () => new Promise(requestAnimationFrame);
  const times = [];
  scrollTo(0, 0);
  for (let last = await frame(); scrollY + innerHeight < document.documentElement.scrollHeight - 1; ) {
    const now = await frame();
    scrollBy(0, (now - last) * 1.5);
    times.push(now - last);
    last = now;
  }
  return times;
}

test.skipIf(!chromium || !argo)("frame times in a conversation of 50 answers", async () => {
  const server = await startServer([], ["floats", "daily", "cycles"].map((name) => join(argo, `${name}.tar.gz`)));
  const browser = await launch(chromium);
  onTestFinished(() => Promise.all([browser.close(), server.stop()]));
  for (const question of seas.flatMap((sea) => topics.map((topic) => `${topic} in the ${sea}`))) {
    const query = `mutation { ask(input: { question: "${question}", conversationId: "long" }) { run { answer { status } } } }`;
    await fetch(`${server.url}/graphql`, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify({ query }) });
  }

  const { page } = await open(browser, `${server.url}/#/c/long/1`, { viewport: { width: 1440, height: 900 } });
  await page.getByRole("article").nth(49).waitFor();
  await page.locator("figure [aria-busy=false]").first().waitFor();
  for (const pass of ["first pass", "second pass"]) {
    const times = (await page.evaluate(scrollThrough)).sort((a, b) => a - b);
    const at = (share) => times[Math.floor(share * (times.length - 1))].toFixed(0);
    const slow = times.filter((time) => time > 51).length;
    console.log(`${pass}: ${times.length} frames, median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, longest ${at(1)} ms, ${slow} over 50 ms`);
  }
});
