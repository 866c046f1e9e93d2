import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

export const binary = fileURLToPath(new URL("../../bin/floatchat", import.meta.url));
const execute = promisify(execFile);
const temporaryFolder = () => mkdtemp(join(tmpdir(), "floatchat-browser-"));
const remove = (folder) => rm(folder, { recursive: true, force: true });

async function ingest(data, archives) {
  const files = await temporaryFolder();
  try {
    for (const archive of archives) await execute("tar", ["-xzf", archive, "-C", files]);
    await execute(binary, ["ingest", "--data", data, files]);
  } finally {
    await remove(files);
  }
}

/** Starts the built binary on a new data folder, after ingesting the files in the given archives. */
export async function startServer(flags, archives = [], environment = {}) {
  const data = await temporaryFolder();
  if (archives.length > 0) await ingest(data, archives);

  const child = spawn(binary, ["serve", "--data", data, "--listen", "127.0.0.1:0", ...flags], { env: { ...process.env, ...environment } });
  const exited = once(child, "exit");
  let log = "";
  child.stderr.on("data", (text) => (log += text));
  const stop = async () => {
    child.kill();
    await exited;
    await remove(data);
  };

  for await (const line of createInterface(child.stdout)) {
    const url = /http:\/\/127\.0\.0\.1:\d+/.exec(line)?.[0];
    if (url) return { url, stop, data, log: () => log, ingest: (more) => ingest(data, more) };
  }
  await stop();
  throw new Error(`floatchat serve ended without printing its URL:\n${log}`);
}
