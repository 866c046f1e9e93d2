import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename } from "node:path";
import { startServer } from "./server";

const stamp = (time) => time.replace(/\D/g, "");

function profileIndex(profiles) {
  const rows = profiles.map(({ id, wmo, time, latitude, longitude, dataMode }) => {
    const file = `incois/${wmo}/profiles/${dataMode === "DELAYED" ? "D" : "R"}${id}.nc`;
    return [file, stamp(time), latitude.toFixed(3), longitude.toFixed(3), "I", 846, "IN", stamp(time)].join();
  });
  const header = ["# Title : Simulated directory of real files", "# Date of update : 20251001000000", "file,date,latitude,longitude,ocean,profiler_type,institution,date_update"];
  return [...header, ...rows, ""].join("\n");
}

/** Lays real files of whole floats out as the GDAC does. `profiles` is what a direct ingest of them gives. */
export async function mirrorOf(floatFiles) {
  const reference = await startServer([], floatFiles);
  const reply = await reference.query("{ profiles(first: 1000) { nodes { id wmo time latitude longitude dataMode sea } } }").finally(reference.stop);
  const profiles = reply.profiles.nodes;
  const files = new Map([["/ar_index_global_prof.txt", profileIndex(profiles)]]);
  for (const path of floatFiles) files.set(`/dac/incois/${parseInt(basename(path))}/${basename(path)}`, await readFile(path));
  return { profiles, files };
}

/** Stands in for the GDAC, which no test can reach. */
export async function serveMirror({ files }) {
  const faults = { held: undefined, missing: undefined };
  let released = Promise.resolve();
  const server = createServer(async ({ url }, response) => {
    if (faults.held?.test(url)) await released;
    const content = faults.missing?.test(url) ? undefined : files.get(url);
    response.writeHead(content ? 200 : 404).end(content);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    /** Leaves the paths that match unanswered, until the function that it returns is called. */
    hold(pattern) {
      let release;
      released = new Promise((resolve) => (release = resolve));
      faults.held = pattern;
      return release;
    },
    /** Answers 404 for the paths that match. With no pattern, it has them all again. */
    lose: (pattern) => (faults.missing = pattern),
    stop() {
      server.closeAllConnections();
      server.close();
    },
  };
}
