import { ApolloLink } from "@apollo/client";
import { ApolloProvider } from "@apollo/client/react";
import { act, render, screen, waitFor } from "@testing-library/react";
import { userEvent } from "@testing-library/user-event";
import { of, ReplaySubject, throwError } from "rxjs";
import { expect } from "vitest";
import { createApolloClient } from "@/api/client";
import { App } from "@/app/app";

const loaded = { simulated: false, floats: 12, profiles: 3400, first: "2020-01-05T00:00:00Z", last: "2024-04-01T00:00:00Z" };
const replies = {
  Starters: { starters: [{ question: "How warm is the Red Sea?" }] },
  Conversations: { conversations: [] },
  Completions: { completions: [] },
  Catalog: { variables: [] },
};

/** Renders the app over a stand-in for the network, through which a test plays the server. */
export function renderApp(status = {}) {
  location.hash = "";
  const server = {
    down: false,
    userErrors: [],
    inputs: [],
    cancelled: [],
    sequence: 0,
    stream: new ReplaySubject(),
    async send(...events) {
      await waitFor(() => expect(server.stream.observed).toBe(true));
      await act(async () => events.forEach((runEvents) => server.stream.next({ data: { runEvents: { sequence: server.sequence++, ...runEvents } } })));
      if (/Completed|Failed/.test(events.at(-1).__typename)) await act(async () => server.stream.complete());
    },
  };
  const link = new ApolloLink(({ operationName, variables }) => {
    if (server.down) return throwError(() => new TypeError("Failed to fetch"));
    if (operationName === "Status") return of({ data: { status: { __typename: "Status", ...loaded, ...status } } });
    if (operationName === "RunEvents") return server.stream;
    if (operationName in replies) return of({ data: replies[operationName] });
    if (operationName === "CancelRun") {
      server.cancelled.push(variables.id);
      return of({ data: { cancelRun: { userErrors: [] } } });
    }
    server.inputs.push(variables.input);
    server.stream = new ReplaySubject();
    const run = server.userErrors.length > 0 ? null : { id: String(server.inputs.length) };
    return of({ data: { ask: { run, userErrors: server.userErrors } } });
  });
  render(
    <ApolloProvider client={createApolloClient(link)}>
      <App />
    </ApolloProvider>,
  );
  const user = userEvent.setup();
  return {
    server,
    ask: async (words) => {
      await user.type(screen.getByRole("combobox", { name: "Question" }), `${words}{Enter}`);
      await screen.findAllByRole("article", { name: words });
    },
    press: async (name, role = "button") => user.click(await screen.findByRole(role, { name })),
  };
}
