import type { ApolloClient } from "@apollo/client";

/** Fetches the history again if it is on screen. One that cannot be fetched says so itself. */
export function refreshHistory(client: ApolloClient): void {
  client.refetchQueries({ include: "active", onQueryUpdated: ({ queryName }) => queryName === "Conversations" }).catch(() => undefined);
}
