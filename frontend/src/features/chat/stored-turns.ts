import type { ApolloClient } from "@apollo/client";
import { TurnsDocument } from "@/api/generated";
import type { Exchange } from "./exchange";

/** Fetches the page of a conversation's turns that comes before a number, or else its last page. */
export async function storedTurns(client: ApolloClient, id: string, before: number | undefined): Promise<Exchange[]> {
  const { data } = await client.query({ query: TurnsDocument, variables: { id, before }, fetchPolicy: "no-cache" });
  const turns = data?.conversation?.turns ?? [];
  return turns.map(({ number, question, answer }) => ({ key: `turn-${number}`, turn: number, asked: { question }, answer, plan: answer.plan ?? undefined, completed: true }));
}
