import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { findArgoArchives, findChromium } from "./needs";
import { ask, expectAccessible, launch, open } from "./page";
import { binary, startServer } from "./server";

const chromium = findChromium();
const argo = findArgoArchives();

/** A fake of Hugging Face, which sends half of a model's weights and then no more. */
async function startHub() {
  const config = { model_type: "bert", hidden_act: "gelu", hidden_size: 8, intermediate_size: 8, num_attention_heads: 2, num_hidden_layers: 1, max_position_embeddings: 16, type_vocab_size: 2, vocab_size: 16, layer_norm_eps: 1e-12 };
  const files = { "config.json": Buffer.from(JSON.stringify(config)), "tokenizer.json": Buffer.from("{}"), "model.safetensors": Buffer.alloc(8 << 20) };
  const listing = Object.entries(files).map(([path, bytes]) => ({ path, size: bytes.length, lfs: { oid: createHash("sha256").update(bytes).digest("hex") } }));
  const hub = createServer(({ url }, response) => {
    const file = files[url.split("/").at(-1)];
    if (!file) response.end(JSON.stringify(url.includes("/tree/") ? listing : { sha: "c0ffee" }));
    else if (url.endsWith(".json")) response.end(file);
    else response.writeHead(200, { "Content-Length": file.length }).write(file.subarray(0, file.length / 2));
  }).listen(0, "127.0.0.1");
  await once(hub, "listening");
  return { url: `http://127.0.0.1:${hub.address().port}`, stop: () => hub.close().closeAllConnections() };
}

describe.skipIf(!chromium || !argo)("explanations and code, from the Ocean Data Bank's documents", () => {
  let hub, server, browser;
  beforeAll(async () => {
    hub = await startHub();
    server = await startServer([], [], { HF_ENDPOINT: hub.url, FLOATCHAT_EMBEDDING_MODEL: "", FLOATCHAT_MODEL_PROVIDER: "none" });
    await promisify(execFile)(binary, ["docs", "ingest", "--data", server.data, join(argo, "../odb")]);
    browser = await launch(chromium);
  });
  afterAll(() => Promise.all([browser?.close(), server?.stop(), hub?.stop()]));

  test("an explanation shows the passage that it cites, as text", async () => {
    const { page } = await open(browser, server.url);
    const exchange = await ask(page, "How is the Oceanic Niño Index calculated?");
    const sources = exchange.getByRole("group", { name: "Sources" });
    await sources.locator("summary", { hasText: "Cold & Warm Episodes by Season" }).click();
    expect(await sources.getByRole("blockquote").innerText()).toContain("3 month running mean");
    expect(await sources.getByRole("link").getAttribute("href")).toContain("noaa.gov");
    await expectAccessible(page);

    const markup = "A mooring is a line `<img src=/missing.png>`.";
    const query = "mutation($text: String!) { ingestDocuments(input: { files: [{ name: \"m.md\", text: $text }] }) { changes { outcome } } }";
    await page.request.post(`${server.url}/graphql`, { data: { query, variables: { text: markup } } });
    expect(await (await ask(page, "What is a mooring?")).innerText()).toContain("<img src=/missing.png>");
    expect(await (await ask(page, "What is a gyre?")).innerText()).toContain("I found nothing");
  });

  test("a script can be copied and downloaded, and is there after a reload", async () => {
    const { page } = await open(browser, server.url, { permissions: ["clipboard-read", "clipboard-write"] });
    const exchange = await ask(page, "Python to get heatwave levels off Taiwan for 2015");
    const script = await exchange.getByRole("group", { name: "Python script" }).textContent();
    expect(script).toContain('"start": "2015-01-01", "end": "2015-12-31", "append": "level"');
    await exchange.getByRole("button", { name: "Copy", exact: true }).click();
    await exchange.getByRole("button", { name: "Copied" }).waitFor();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(script);
    const [download] = await Promise.all([page.waitForEvent("download"), exchange.getByRole("link", { name: "Download script" }).click()]);
    expect(await readFile(await download.path(), "utf8")).toBe(script);
    await expectAccessible(page);
    await page.reload();
    expect(await page.getByRole("group", { name: "Python script" }).textContent()).toBe(script);
  });

  test("the settings fetch the sentence model with progress that outlasts a reload, and can cancel", async () => {
    const { page } = await open(browser, `${server.url}/#/settings`);
    const section = page.getByRole("region", { name: "Search by meaning" });
    await section.getByText("Search by meaning is off").waitFor();
    await section.getByRole("button", { name: "Fetch the model" }).click();
    await section.getByText("4 of 8 megabytes").waitFor();
    await page.reload();
    expect(await section.getByRole("progressbar").getAttribute("aria-valuenow")).toBe("50");
    await expectAccessible(page);
    await section.getByRole("button", { name: "Cancel" }).click();
    await section.getByRole("button", { name: "Fetch the model" }).waitFor();
  });
});
