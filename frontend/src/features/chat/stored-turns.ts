import type { ApolloClient } from "@apollo/client";
import { TurnExtrasDocument, TurnsDocument } from "@/api/generated";
import type { Exchange } from "./exchange";

/** Fetches the page of a conversation's turns that comes before a number, or else its last page. */
export async function storedTurns(client: ApolloClient, id: string, before: number | undefined): Promise<Exchange[]> {
  const bodies = await client.query({ query: TurnsDocument, variables: { id, before }, fetchPolicy: "no-cache" });
  const turns = bodies.data?.conversation?.turns ?? [];
  const last = turns.at(-1);
  if (!last) return [];
  const extras = await client.query({ query: TurnExtrasDocument, variables: { id, before: last.number + 1 }, fetchPolicy: "no-cache" });
  return turns.flatMap(({ number, question, answer: body }) => {
    const extra = extras.data?.conversation?.turns.find((turn) => turn.number === number)?.answer;
    return extra ? [{ key: `turn-${number}`, turn: number, asked: { question }, answer: { ...body, ...extra }, plan: extra.plan ?? undefined, completed: true }] : [];
  });
}
