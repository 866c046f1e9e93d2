import { join } from "node:path";
import { onTestFinished, test } from "vitest";
import { findArgoArchives, findChromium } from "./needs";
import { launch, open } from "./page";
import { startServer } from "./server";

const chromium = findChromium();
const argo = findArgoArchives();
const seas = ["Arabian Sea", "Bay of Bengal", "Indian Ocean", "North Atlantic Ocean", "Southern Ocean"];
const topics = ["temperature", "salinity at 100 m", "mixed layer depth by month", "T-S diagram", "list profiles", "floats", "salinity by year", "density at 500 m", "map the temperature", "temperature profile"];

/** Runs in the page. Scrolls from the top to the end by 100 pixels a frame, and gives the time of each frame. */
async function scrollThrough() {
  const frame = () => new Promise(requestAnimationFrame);
  const times = [];
  scrollTo(0, 0);
  for (let last = await frame(); scrollY + innerHeight < document.documentElement.scrollHeight - 1; ) {
    const now = await frame();
    scrollBy(0, 100);
    times.push(now - last);
    last = now;
  }
  return times;
}

const sum = (values) => values.reduce((total, value) => total + value, 0);

/** The CPU time of each task of the page's main thread. Unlike a frame's time, it holds on a busy machine. */
function mainThreadTasks({ traceEvents }) {
  const threads = traceEvents.filter(({ args }) => args?.name === "CrRendererMain").map(({ pid, tid }) => `${pid}/${tid}`);
  return traceEvents
    .filter(({ name, pid, tid }) => name === "ThreadControllerImpl::RunTask" && threads.includes(`${pid}/${tid}`))
    .map(({ tdur = 0 }) => tdur / 1000);
}

test.skipIf(!chromium || !argo)("frame times in a conversation of 50 answers", async () => {
  const server = await startServer([], ["floats", "daily", "cycles"].map((name) => join(argo, `${name}.tar.gz`)));
  const browser = await launch(chromium);
  onTestFinished(() => Promise.all([browser.close(), server.stop()]));
  for (const question of seas.flatMap((sea) => topics.map((topic) => `${topic} in the ${sea}`))) {
    await server.query(`mutation { ask(input: { question: "${question}", conversationId: "long" }) { run { answer { status } } } }`);
  }

  const { page } = await open(browser, `${server.url}/#/c/long/1`, { viewport: { width: 1440, height: 900 } });
  await page.getByRole("article").nth(49).waitFor();
  await page.locator("figure [aria-busy=false]").first().waitFor();
  for (const pass of ["first pass", "second pass"]) {
    await browser.startTracing(page, { categories: ["toplevel"] });
    const frames = (await page.evaluate(scrollThrough)).sort((a, b) => a - b);
    const tasks = mainThreadTasks(JSON.parse(await browser.stopTracing()));
    const at = (share) => frames[Math.floor(share * (frames.length - 1))].toFixed(0);
    console.log(
      `${pass}: ${frames.length} frames, median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms.`,
      `Main thread's CPU: ${(sum(tasks) / frames.length).toFixed(1)} ms a frame, tasks over 50 ms: ${tasks.filter((time) => time > 50).length},`,
      `the longest ${tasks.reduce((a, b) => Math.max(a, b)).toFixed(0)} ms.`,
    );
  }
});
