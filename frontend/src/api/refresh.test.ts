import { ApolloLink } from "@apollo/client";
import { Subject } from "rxjs";
import { expect, test } from "vitest";
import { createApolloClient } from "./client";
import { SelectionsDocument } from "./generated";
import { refresh, refreshable } from "./refresh";

test("a refresh does not settle for a reply that was asked for before it", async () => {
  const requests = [];
  const client = createApolloClient(new ApolloLink(() => requests[requests.push(new Subject()) - 1]));
  const shown = client.watchQuery({ query: SelectionsDocument, ...refreshable }).subscribe();
  await expect.poll(() => requests.length).toBe(1);
  refresh(client, "Selections");
  await expect.poll(() => requests.length).toBe(2);
  shown.unsubscribe();
});
