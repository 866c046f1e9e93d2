import { accessSync, constants, existsSync } from "node:fs";
import { delimiter, join } from "node:path";

function isProgram(path) {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** Returns what a test needs. When that is missing, it says so and returns nothing, or fails under CI=true. */
function need(found, reason) {
  if (found) return found;
  if (process.env.CI === "true") throw new Error(reason);
  console.warn(`SKIPPED: ${reason}`);
  return undefined;
}

export function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const onPath = (process.env.PATH ?? "").split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const candidates = process.env.FLOATCHAT_TEST_CHROMIUM ? [process.env.FLOATCHAT_TEST_CHROMIUM] : onPath;
  return need(candidates.find(isProgram), "the browser tests need Chromium, on PATH or named by FLOATCHAT_TEST_CHROMIUM");
}

export function findArgoArchives() {
  const folder = process.env.FLOATCHAT_TEST_DATA && join(process.env.FLOATCHAT_TEST_DATA, "argo");
  return need(folder && existsSync(folder) && folder, "the browser tests on real files need FLOATCHAT_TEST_DATA to name a folder with argo/*.tar.gz");
}
