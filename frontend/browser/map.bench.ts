import { onTestFinished, test } from "vitest";
import { middleOf } from "./drawings";
import { findChromium } from "./needs";
import { launch, open } from "./page";
import { startServer } from "./server";

const chromium = findChromium();

/** Simulated floats, evenly over the globe between 70°S and 70°N. */
function fleetOf(count) {
  const list = (make) => Array.from({ length: count }, (_, index) => make(index));
  return {
    __typename: "FloatPositions",
    simulated: true,
    wmos: list((index) => `${9_000_000 + index}`),
    profiles: list((index) => `${9_000_000 + index}_001`),
    times: list((index) => new Date(Date.now() - (index % 997) * 86_400_000).toISOString()),
    latitudes: list((index) => (140 * index) / count - 70),
    longitudes: list((index) => ((index * 137.508) % 360) - 180),
    estimated: list((index) => index % 30 === 0),
  };
}

test.skipIf(!chromium)("processor time for a gesture on a map of 20,000 floats", async () => {
  const [server, browser] = [await startServer(["--demo"]), await launch(chromium)];
  onTestFinished(() => Promise.all([browser.close(), server.stop()]));
  const beforeLoad = async (page) => {
    await page.route("**/graphql", (route) => (route.request().postDataJSON().operationName === "Fleet" ? route.fulfill({ json: { data: { floatPositions: fleetOf(20_000) } } }) : route.fallback()));
  };
  const { page } = await open(browser, `${server.url}/#/map`, { viewport: { width: 1440, height: 900 }, beforeLoad });
  await page.getByText("20,000 floats").waitFor();
  const { x, y } = await middleOf(page.getByRole("application"));
  const frames = () => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  const settle = () => page.waitForTimeout(1000).then(frames);

  // The thread's own clock leaves out what else the machine is doing.
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const worked = async () => 1000 * (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value;
  const measure = async (name, count, step) => {
    await settle();
    const times = [];
    for (let index = 0; index < count; index++) {
      const before = await worked();
      await step(index);
      await frames();
      times.push((await worked()) - before);
    }
    times.sort((a, b) => a - b);
    console.log(`${name}: median ${times[count >> 1].toFixed(1)} ms, longest ${times.at(-1).toFixed(1)} ms, of ${count}`);
  };

  await measure("a move of the pointer", 20, (index) => page.mouse.move(x - 15 * index, y));
  await page.mouse.down();
  await measure("a step of a drag", 30, (index) => page.mouse.move(x - 285 + 15 * index, y));
  await page.mouse.up();
  await measure("a zoom, with its animation and repainting", 4, (index) => page.mouse.wheel(0, index % 2 ? 120 : -120).then(settle));
});
