import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

export const binary = fileURLToPath(new URL("../../bin/floatchat", import.meta.url));
const execute = promisify(execFile);
const temporaryFolder = () => mkdtemp(join(tmpdir(), "floatchat-browser-"));
export const remove = (folder) => rm(folder, { recursive: true, force: true });

/** Unpacks archives into a new folder, which the caller removes. */
export async function unpack(archives) {
  const folder = await temporaryFolder();
  for (const archive of archives) await execute("tar", ["-xzf", archive, "-C", folder]);
  return folder;
}

/** Shuts out the developer's own settings and keys, and points a sync at an empty folder in place of the GDAC. */
async function isolatedEnvironment(home) {
  const [config, source] = [join(home, "config.toml"), join(home, "empty-mirror")];
  await Promise.all([writeFile(config, ""), mkdir(source)]);
  const inherited = Object.entries(process.env).filter(([name]) => !/^FLOATCHAT_|_API_KEY$/.test(name));
  return { ...Object.fromEntries(inherited), FLOATCHAT_CONFIG: config, FLOATCHAT_SYNC_SOURCE: source };
}

/** Starts the built binary on a new data folder, after ingesting the given files and archives. */
export async function startServer(flags, files = [], environment = {}) {
  const home = await temporaryFolder();
  const data = join(home, "data");
  const env = { ...(await isolatedEnvironment(home)), ...environment };
  const run = async (...args) => (await execute(binary, [...args, "--data", data], { env })).stdout;
  const ingest = (paths) => run("ingest", ...paths);
  if (files.length > 0) await ingest(files);

  const child = spawn(binary, ["serve", "--data", data, "--listen", "127.0.0.1:0", ...flags], { env });
  const exited = once(child, "exit");
  let log = "";
  child.stderr.on("data", (text) => (log += text));
  const stop = async () => {
    child.kill();
    await exited;
    await remove(home);
  };

  for await (const line of createInterface(child.stdout)) {
    const url = /http:\/\/127\.0\.0\.1:\d+/.exec(line)?.[0];
    if (url) return { url, stop, data, log: () => log, run, ingest, query: (query, variables) => request(url, query, variables) };
  }
  await stop();
  throw new Error(`floatchat serve ended without printing its URL:\n${log}`);
}

async function request(url, query, variables) {
  const reply = await fetch(`${url}/graphql`, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify({ query, variables }) });
  const { data, errors } = await reply.json();
  if (errors) throw new Error(JSON.stringify(errors));
  return data;
}
