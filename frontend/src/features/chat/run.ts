import { type ApolloClient, CombinedGraphQLErrors, ServerError } from "@apollo/client";
import { stripTypename } from "@apollo/client/utilities";
import { catchError, defer, endWith, map, type Observable, of, switchMap } from "rxjs";
import { AskDocument, RunEventsDocument } from "@/api/generated";
import type { Question } from "@/api/question";
import { type Exchange, isRunning, type Problem, withEvent } from "./exchange";

export type Update = (exchange: Exchange) => Exchange;

const connectionLost: Problem = {
  message: "FloatChat’s server could not be reached.",
  suggestions: ["Check that floatchat serve is still running."],
};

function problemOf(error: unknown): Problem {
  return CombinedGraphQLErrors.is(error) || ServerError.is(error) ? { message: error.message } : connectionLost;
}

function endedBy(problem: Problem): Update {
  return (exchange) => (isRunning(exchange) ? { ...exchange, problem } : exchange);
}

function follow(client: ApolloClient, runId: string): Observable<Update> {
  return client.subscribe({ query: RunEventsDocument, variables: { runId }, fetchPolicy: "no-cache" }).pipe(
    map(({ data, error }): Update => (data ? (exchange) => withEvent(exchange, data.runEvents) : endedBy(problemOf(error)))),
  );
}

/** Asks a question and streams the changes to its exchange. The last leaves it completed or with a problem. */
export function run(client: ApolloClient, { question, intent, place, here }: Question, conversationId: string): Observable<Update> {
  const input = { question, intent: intent && stripTypename(intent), place, here, conversationId };
  return defer(() => client.mutate({ mutation: AskDocument, variables: { input }, fetchPolicy: "no-cache" })).pipe(
    switchMap(({ data }) => {
      if (data?.ask.run) return follow(client, data.ask.run.id);
      const errors = data?.ask.userErrors ?? [];
      const message = errors.map((error) => error.message).join(" ");
      return of(endedBy({ message, suggestions: errors.flatMap((error) => error.suggestions), refused: true }));
    }),
    catchError((error: unknown) => of(endedBy(problemOf(error)))),
    endWith(endedBy(connectionLost)),
  );
}
