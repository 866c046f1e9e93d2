import { useApolloClient } from "@apollo/client/react";
import { useCallback, useRef, useState } from "react";
import { Subscription } from "rxjs";
import type { Question } from "@/api/question";
import type { Exchange } from "./exchange";
import { run } from "./run";

function newConversation() {
  // crypto.randomUUID is missing where a team serves the app over plain HTTP.
  const id = Array.from(crypto.getRandomValues(new Uint32Array(4)), (word) => word.toString(36)).join("-");
  return { id, asked: 0, runs: new Subscription() };
}

export function useConversation() {
  const client = useApolloClient();
  const conversation = useRef<ReturnType<typeof newConversation>>(null);
  const [exchanges, setExchanges] = useState<readonly Exchange[]>([]);

  const ask = useCallback(
    (asked: Question) => {
      const current = (conversation.current ??= newConversation());
      const id = current.asked++;
      setExchanges((all) => [...all, { id, asked }]);
      current.runs.add(
        run(client, asked, current.id).subscribe((update) =>
          setExchanges((all) => all.map((exchange) => (exchange.id === id ? update(exchange) : exchange))),
        ),
      );
    },
    [client],
  );

  const restart = useCallback(() => {
    conversation.current?.runs.unsubscribe();
    conversation.current = null;
    setExchanges([]);
  }, []);

  return { exchanges, ask, restart };
}
