import { ApolloClient, ApolloLink, HttpLink, InMemoryCache } from "@apollo/client";
import { GraphQLWsLink } from "@apollo/client/link/subscriptions";
import { OperationTypeNode } from "graphql";
import { createClient } from "graphql-ws";
import { create } from "zustand";
import { httpEndpoint, socketEndpoint } from "./endpoint";

/** True from a socket's failure until the next one is open. */
export const useReconnecting = create(() => false);

const pingSeconds = 15;

function socketLink(): ApolloLink {
  let unanswered: ReturnType<typeof setTimeout> | undefined;
  // After a drop the client subscribes again by itself, and the server replays each run from its first event.
  const socket = createClient({
    url: socketEndpoint,
    // The socket outlives a run by a minute, so that a follow-up does not wait for a handshake.
    lazyCloseTimeout: 60_000,
    retryAttempts: Infinity,
    shouldRetry: () => true,
    retryWait: (retries) => new Promise((resume) => setTimeout(resume, Math.min(250 * 2 ** retries, 4000))),
    // A connection that dies in silence, as when a laptop changes network, shows only by a ping with no answer.
    keepAlive: pingSeconds * 1000,
    on: {
      ping: (received) => {
        if (!received) unanswered = setTimeout(() => socket.terminate(), pingSeconds * 1000);
      },
      pong: () => clearTimeout(unanswered),
      connecting: (isRetry) => useReconnecting.setState(isRetry),
      connected: () => useReconnecting.setState(false),
      closed: () => clearTimeout(unanswered),
    },
  });
  return new GraphQLWsLink(socket);
}

function serverLink(): ApolloLink {
  return ApolloLink.split(({ operationType }) => operationType === OperationTypeNode.SUBSCRIPTION, socketLink(), new HttpLink({ uri: httpEndpoint }));
}

export function createApolloClient(link = serverLink()): ApolloClient {
  return new ApolloClient({ link, cache: new InMemoryCache() });
}
