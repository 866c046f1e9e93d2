/**
 * Stands between a page and the real server's socket. `intercept` sees each event of a run, and returns true to keep
 * it, and all that follows on that connection, from the page until `release` or `drop`.
 */
export function socketGate(intercept) {
  const gate = { connections: 0, holding: false, release: () => {}, drop: () => {} };
  const beforeLoad = (page) =>
    page.routeWebSocket(/\/graphql$/, (client) => {
      const server = client.connectToServer();
      const first = ++gate.connections === 1;
      let held;
      server.onMessage((message) => {
        if (first && !gate.holding && intercept(JSON.parse(message).payload?.data?.runEvents ?? {})) {
          held = [];
          gate.holding = true;
          gate.release = () => {
            held.forEach((kept) => client.send(kept));
            held = undefined;
          };
          gate.drop = () => Promise.all([client.close({ code: 1001 }), server.close()]);
        }
        if (held) held.push(message);
        else client.send(message);
      });
    });
  return { gate, beforeLoad };
}
