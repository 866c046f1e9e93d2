import { gzipSync } from "node:zlib";
import type { Plugin } from "vite";

/** Fails the build unless the scripts that index.html needs at once come to fewer bytes than this, gzipped. */
export function firstScreenBudget(bytes: number): Plugin {
  return {
    name: "first-screen-budget",
    generateBundle(_, bundle) {
      const chunks = Object.values(bundle).filter((file) => file.type === "chunk");
      const needed = new Set(chunks.filter(({ facadeModuleId }) => facadeModuleId?.endsWith("/index.html")));
      if (needed.size === 0) this.error("index.html has no script to measure.");
      // A Set's iteration takes in what is added during it.
      for (const { imports } of needed) chunks.filter(({ fileName }) => imports.includes(fileName)).forEach((chunk) => needed.add(chunk));

      const size = [...needed].reduce((sum, { code }) => sum + gzipSync(code).length, 0);
      const report = `The first screen needs ${Math.round(size / 1000)} KB of gzipped JavaScript, and must need under ${bytes / 1000}.`;
      if (size >= bytes) this.error(report);
      this.info(report);
    },
  };
}
