import { expect } from "vitest";

/** Scrolls to a chart, which is drawn only near the screen, and returns the drawing once its library has made it. */
export async function drawn(figure) {
  const drawing = figure.locator("[data-library]");
  const made = drawing.locator(".main-svg .xtick, .recharts-surface, [aria-busy=false] canvas[width]:not([width='0'])");
  // The page may scroll by itself meanwhile, to a new answer.
  const isMade = async () => (await figure.evaluate((element) => element.scrollIntoView({ block: "center", behavior: "instant" })), made.count());
  await expect.poll(isMade, { timeout: 60_000, interval: 200 }).toBeGreaterThan(0);
  return drawing;
}

export async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Plotly takes a click only once its throttled hover has found the point. */
export async function clickUntil(page, target, isDone) {
  const attempt = async () => {
    if (isDone()) return true;
    const { x, y } = await middleOf(target);
    await page.mouse.move(x, y, { steps: 2 });
    await page.mouse.click(x, y);
    return isDone();
  };
  await expect.poll(attempt, { timeout: 60_000, interval: 700 }).toBe(true);
}

/** The share of a map's pixels whose red, green and blue pass a test. `sheet` is 0 for the data, and 1 for what is chosen. */
export async function paintedShare(map, passes, sheet = 0) {
  const colours = await map.locator("canvas").nth(sheet).evaluate((canvas) => {
    const counts = new Map();
    if (canvas.width === 0) return [];
    for (const pixel of new Uint32Array(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer)) counts.set(pixel, (counts.get(pixel) ?? 0) + 1);
    return [...counts].map(([pixel, count]) => [[pixel & 255, (pixel >> 8) & 255, (pixel >> 16) & 255], count / canvas.width / canvas.height]);
  });
  return colours.reduce((share, [colour, part]) => share + (passes(colour) ? part : 0), 0);
}
