import { once } from "node:events";
import { createServer } from "node:http";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { findChromium } from "./needs";
import { ask, expectAccessible, launch, open } from "./page";
import { assistant, client, startProvider } from "./provider";
import { startServer } from "./server";

const chromium = findChromium();

async function listening(handle) {
  const http = createServer(handle).listen(0, "127.0.0.1");
  await once(http, "listening");
  return { url: `http://127.0.0.1:${http.address().port}`, stop: () => new Promise((closed) => http.close(closed).closeAllConnections()) };
}

describe.skipIf(!chromium)("a server with a sign-in", () => {
  let provider, dashboard, server, browser;
  const account = (page) => page.getByRole("group", { name: "Account" });

  beforeAll(async () => {
    const { url: site, stop: free } = await listening();
    await free();
    [provider, dashboard] = await Promise.all([startProvider(site), listening((_, response) => response.setHeader("Content-Type", "text/html").end('<link rel="icon" href="data:,">'))]);
    server = await startServer(["--demo", "--listen", new URL(site).host], [], {
      FLOATCHAT_ACCESS_URL: site,
      FLOATCHAT_ACCESS_ORIGINS: dashboard.url,
      FLOATCHAT_OIDC_ISSUER: provider.url,
      FLOATCHAT_OIDC_CLIENT_ID: client.client_id,
      FLOATCHAT_OIDC_CLIENT_SECRET: client.client_secret,
      FLOATCHAT_OIDC_READERS: "staff",
      FLOATCHAT_OIDC_ADMINISTRATORS: "operators",
    });
    browser = await launch(chromium);
  });
  afterAll(() => Promise.all([browser?.close(), server?.stop(), provider?.stop(), dashboard?.stop()]));

  async function signInAs(name, path = "", options = {}) {
    const { page } = await open(browser, server.url + path, { alsoReaches: [provider.url, dashboard.url], ...options });
    await page.getByRole("heading", { name: "Sign in to FloatChat" }).waitFor();
    await expectAccessible(page);
    await page.getByRole("link", { name: /institute’s account/ }).click();
    await page.locator("[name=who]").fill(name);
    await page.keyboard.press("Enter");
    return page;
  }

  test("a reader signs in at the provider, comes back to the same page, asks, and signs out", async () => {
    const page = await signInAs("first-staff", "/#/data");
    await account(page).getByText("Reader").waitFor();
    await page.getByRole("heading", { name: "Data", exact: true }).waitFor();
    await page.getByText("Only an administrator can add").waitFor();
    await page.getByRole("link", { name: "New conversation" }).click();
    await ask(page, "how many floats are there?");
    await expectAccessible(page);
    await account(page).getByRole("button", { name: "Sign out" }).click();
    await page.getByRole("heading", { name: "Sign in to FloatChat" }).waitFor();
  });

  test("an administrator may add data, and does not see the reader's conversation", async () => {
    const page = await signInAs("second-operators", "/#/data");
    await page.getByRole("heading", { name: "Add data" }).waitFor();
    expect(await page.getByText("how many floats are there").count()).toBe(0);
  });

  test("someone in no listed group is told so", async () => {
    const page = await signInAs("third-visitors", "", { expects: /403|404/ });
    await page.getByText("oidc:third-visitors, is in no group").waitFor();
  });

  test("a token signs in, and revoking it ends the session", async () => {
    const token = (await server.run("tokens", "create", "kiosk")).trim();
    const { page } = await open(browser, server.url, { expects: /401/ });
    for (const [typed, shown] of [["wrong", "unknown, has expired"], [token, "kiosk"]]) {
      await page.getByLabel("API token").fill(typed);
      await page.keyboard.press("Enter");
      await page.getByText(shown).waitFor();
    }
    await server.run("tokens", "revoke", "--user", "kiosk");
    await page.getByRole("heading", { name: "Sign in to FloatChat" }).waitFor();
  });

  test("an allowed site reads with a token of its own, and never with the user's cookie", async () => {
    const token = (await server.run("tokens", "create", "dashboard")).trim();
    const page = await signInAs("fourth-operators", "", { expects: /401/ });
    await account(page).waitFor();
    await page.goto(dashboard.url);
    const outcomes = await page.evaluate(
      async ([url, Authorization]) => {
        const post = (headers) => fetch(`${url}/graphql`, { method: "POST", headers: { "Content-Type": "application/json", ...headers }, body: '{"query": "{ status { simulated } }"}' });
        const greet = (payload) =>
          new Promise((resolve) => {
            const socket = new WebSocket(`${url.replace("http", "ws")}/graphql`, "graphql-transport-ws");
            socket.onopen = () => socket.send(JSON.stringify({ type: "connection_init", payload }));
            socket.onmessage = ({ data }) => resolve(JSON.parse(data).type);
            socket.onclose = ({ code }) => resolve(code);
          });
        return [(await post({ Authorization })).status, (await post()).status, await greet({ Authorization }), await greet({})];
      },
      [server.url, `Bearer ${token}`],
    );
    expect(outcomes).toEqual([200, 401, "connection_ack", 4403]);
  });

  test("an MCP client finds the provider, and only a token for this server works", async () => {
    const call = (token) =>
      fetch(`${server.url}/mcp`, {
        method: "POST",
        headers: { "Content-Type": "application/json", Accept: "application/json, text/event-stream", ...(token && { Authorization: `Bearer ${token}` }) },
        body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: "get_coverage" } }),
      });
    const json = async (...request) => (await fetch(...request)).json();
    const metadata = await json(/resource_metadata="(.*)"/.exec((await call()).headers.get("WWW-Authenticate"))[1]);
    const { token_endpoint } = await json(`${metadata.authorization_servers[0]}/.well-known/openid-configuration`);
    const tokenFor = async (resource) => {
      const headers = { Authorization: `Basic ${btoa(`${assistant.client_id}:${assistant.client_secret}`)}` };
      return (await json(token_endpoint, { method: "POST", headers, body: new URLSearchParams({ grant_type: "client_credentials", resource }) })).access_token;
    };
    expect(metadata.resource).toBe(`${server.url}/mcp`);
    expect(await (await call(await tokenFor(metadata.resource))).text()).toContain('"success":true');
    expect((await call(await tokenFor(`${dashboard.url}/mcp`))).headers.get("WWW-Authenticate")).toContain("invalid_token");
  });
});

describe.skipIf(!chromium)("a public server", () => {
  let server, browser;
  beforeAll(async () => ([server, browser] = await Promise.all([startServer(["--demo", "--access", "public"]), launch(chromium)])));
  afterAll(() => Promise.all([browser?.close(), server?.stop()]));

  test("each guest has a history of their own, and every page opens without a refusal", async () => {
    const [{ page }, { page: other }] = [await open(browser, server.url), await open(browser, server.url)];
    await ask(page, "how many floats are there?");
    await Promise.all([page.reload(), other.reload()]);
    await page.getByRole("article").waitFor();
    for (const section of ["Map", "Dashboard", "Data", "Settings"]) {
      await other.getByRole("link", { name: section, exact: true }).click();
      await other.waitForLoadState("networkidle");
      await expect.poll(() => other.getByRole("status").filter({ hasText: /^Loading/ }).count()).toBe(0);
      expect(await other.getByRole("alert").count()).toBe(0);
    }
    await other.getByRole("region", { name: "Services" }).getByText("DuckDB").waitFor();
    await expectAccessible(other);
    expect(await other.getByText("how many floats are there").count()).toBe(0);
  });
});
