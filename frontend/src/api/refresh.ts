import type { ApolloClient } from "@apollo/client";

/** Fetches the named queries again, if they are on screen. One that fails says so itself. */
export function refresh(client: ApolloClient, ...names: string[]): void {
  client.refetchQueries({ include: "active", onQueryUpdated: ({ queryName }) => names.includes(queryName ?? "") }).catch(() => undefined);
}
