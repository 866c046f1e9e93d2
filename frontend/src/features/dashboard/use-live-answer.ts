import { useApolloClient } from "@apollo/client/react";
import { equal } from "@wry/equality";
import { useEffect, useState } from "react";
import { defer, repeat } from "rxjs";
import { type IntentInput, LiveAnswerDocument, type LiveAnswerSubscription } from "@/api/generated";
import { messageOf } from "@/api/problem";

type Answer = NonNullable<LiveAnswerSubscription["liveAnswer"]["answer"]>;

interface Live {
  answer?: Answer;
  /** When the answer was first seen as it is now. */
  since?: string;
  changed?: boolean;
  failure?: string;
}

const resubscribeMilliseconds = 3000;

export function useLiveAnswer(intent: IntentInput): Live {
  const client = useApolloClient();
  const [live, setLive] = useState<Live>({});
  useEffect(() => {
    // A server that stops ends the stream in good order, which the socket's own retries do not cover.
    const updates = defer(() => client.subscribe({ query: LiveAnswerDocument, variables: { intent }, fetchPolicy: "no-cache" }))
      .pipe(repeat({ delay: resubscribeMilliseconds }))
      .subscribe(({ data, error }) =>
        setLive((before) => {
          const answer = data?.liveAnswer.answer;
          if (!answer) return { ...before, failure: data?.liveAnswer.error?.message ?? messageOf(error) };
          if (equal(answer, before.answer)) return { ...before, failure: undefined };
          return { answer, since: data.liveAnswer.at, changed: before.answer !== undefined };
        }),
      );
    return () => updates.unsubscribe();
  }, [client, intent]);
  return live;
}
