import { ApolloClient, ApolloLink, HttpLink, InMemoryCache } from "@apollo/client";
import { GraphQLWsLink } from "@apollo/client/link/subscriptions";
import { OperationTypeNode } from "graphql";
import { createClient } from "graphql-ws";
import { httpEndpoint, socketEndpoint } from "./endpoint";

function serverLink(): ApolloLink {
  // The socket outlives a run by a minute, so that a follow-up does not wait for a handshake.
  const socket = createClient({ url: socketEndpoint, lazyCloseTimeout: 60_000, retryAttempts: 3 });
  return ApolloLink.split(
    ({ operationType }) => operationType === OperationTypeNode.SUBSCRIPTION,
    new GraphQLWsLink(socket),
    new HttpLink({ uri: httpEndpoint }),
  );
}

export function createApolloClient(link = serverLink()): ApolloClient {
  return new ApolloClient({ link, cache: new InMemoryCache() });
}
