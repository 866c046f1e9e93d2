import type { ApolloClient } from "@apollo/client";
import { stripTypename } from "@apollo/client/utilities";
import { type IntentInput, type PlaceInput, ReadWordsDocument, type SpanRole } from "@/api/generated";
import { messageOf, refusalOf } from "@/api/problem";

export type Patch = Partial<IntentInput>;

/** A part of an Intent that is edited in words. */
export interface WordedPart {
  noun: string;
  role: SpanRole;
  fields: readonly (keyof IntentInput)[];
  /** The words, completed to a question about this part alone. */
  question: (words: string) => string;
}

const opening = "temperature";

export const worded = {
  place: { noun: "a place", role: "PLACE", fields: ["places"], question: (words) => `${opening} ${words}` },
  period: { noun: "a period", role: "TIME", fields: ["periods", "months", "recent"], question: (words) => `${opening} ${words}` },
  // A number with no unit would be read as a temperature.
  depth: { noun: "a depth", role: "DEPTH", fields: ["depths"], question: (words) => `${opening} ${words}${/\d$/.test(words) ? " m" : ""}` },
  floats: { noun: "a float’s number", role: "FLOAT", fields: ["floats"], question: (words) => `${opening} ${words}` },
} satisfies Record<string, WordedPart>;

// The grammar files a word of comparison under statistics.
const comparing = /^(vs\.?|versus|against|compared? (to|with))$/i;

/**
 * Reads a chip's words with the server's grammar, and refuses any that say more than the chip holds, since those would
 * be lost. `place` decides the hemisphere of a season.
 */
export async function readWords(client: ApolloClient, part: WordedPart, words: string, place?: PlaceInput): Promise<{ patch: Patch } | { refusal: string }> {
  let reply;
  try {
    const variables = { question: part.question(words), place: part.role === "TIME" ? place : undefined };
    reply = (await client.mutate({ mutation: ReadWordsDocument, variables, fetchPolicy: "no-cache" })).data?.ask;
  } catch (error) {
    return { refusal: messageOf(error) };
  }
  const answer = reply?.run?.answer;
  const [first, ...spans] = answer?.reading?.spans ?? [];
  const stray = spans.find(({ role, text }) => role !== part.role && role !== "FILLER" && !comparing.test(text));
  if (stray) return { refusal: `“${stray.text}” was not understood as ${part.noun}.` };
  if (!answer?.intent) return { refusal: refusalOf(reply?.userErrors) ?? answer?.text ?? messageOf(undefined) };

  const intent: IntentInput = stripTypename(answer.intent);
  const saidNothing = !spans.some(({ role }) => role === part.role) || (part.role === "FLOAT" && !intent.floats?.length);
  if (first?.text !== opening || saidNothing) return { refusal: `“${words}” was not understood as ${part.noun}.` };
  // "Recent" is looked up afresh for the real question.
  if (intent.recent && spans.filter(({ role }) => role === "TIME").length === 1) intent.periods = [];
  return { patch: Object.fromEntries(part.fields.map((field) => [field, intent[field]])) };
}
