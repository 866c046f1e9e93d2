import type { ApolloClient } from "@apollo/client";

/** Options for a query that `refresh` names. Joining a request that is under way would give what held before the change. */
export const refreshable = { fetchPolicy: "cache-and-network", context: { queryDeduplication: false } } as const;

/** Fetches the named queries again, if they are on screen. One that fails says so itself. */
export function refresh(client: ApolloClient, ...names: string[]): void {
  client.refetchQueries({ include: "active", onQueryUpdated: ({ queryName }) => names.includes(queryName ?? "") }).catch(() => undefined);
}
