import { ApolloClient, ApolloLink, HttpLink, InMemoryCache } from "@apollo/client";
import { GraphQLWsLink } from "@apollo/client/link/subscriptions";
import { OperationTypeNode } from "graphql";
import { createClient } from "graphql-ws";
import { create } from "zustand";
import { httpEndpoint, socketEndpoint } from "./endpoint";
import { loadSession } from "./session";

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

/** Waits out the rate limit for a few seconds, and learns of a session that has ended. A request that was refused has done nothing. */
async function patientFetch(target: RequestInfo | URL, request?: RequestInit): Promise<Response> {
  for (let secondsLeft = 6; ; ) {
    const reply = await fetch(target, request);
    if (reply.status === 401) await loadSession();
    const seconds = Number(reply.headers.get("Retry-After")) || Infinity;
    if (reply.status !== 429 || (secondsLeft -= seconds) < 0) return reply;
    await new Promise((resume) => setTimeout(resume, seconds * 1000));
  }
}

function serverLink(): ApolloLink {
  return ApolloLink.split(({ operationType }) => operationType === OperationTypeNode.SUBSCRIPTION, socketLink(), new HttpLink({ uri: httpEndpoint, fetch: patientFetch }));
}

export function createApolloClient(link = serverLink()): ApolloClient {
  return new ApolloClient({ link, cache: new InMemoryCache() });
}
