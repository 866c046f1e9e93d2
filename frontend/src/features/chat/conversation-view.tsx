import { useApolloClient } from "@apollo/client/react";
import { type ReactNode, useEffect } from "react";
import { setLatestIntent } from "@/api/latest-intent";
import { Empty, Failed, Loading } from "@/components/states";
import { Composer } from "./composer";
import { loadEarlier, stopRuns, useConversation } from "./conversations";
import { type Exchange, isRunning } from "./exchange";
import { useReadingPlace } from "./use-reading-place";

interface Props {
  id: string;
  /** The turn to open at, in place of the last. */
  turn?: number;
  children: (exchange: Exchange, isLast: boolean) => ReactNode;
}

export function ConversationView({ id, turn, children }: Props) {
  const client = useApolloClient();
  const { exchanges, loading, failure, earliest } = useConversation(id) ?? { exchanges: [] };
  const load = () => void loadEarlier(client, id);

  const incomplete = earliest === undefined || (turn !== undefined && turn < earliest);
  useEffect(() => {
    if (incomplete && !loading && !failure) void loadEarlier(client, id);
  }, [client, id, incomplete, loading, failure]);

  const latestIntent = exchanges.findLast(({ answer }) => answer?.intent)?.answer?.intent;
  useEffect(() => setLatestIntent(latestIntent ?? undefined), [latestIntent]);

  const linked = turn === undefined ? undefined : exchanges.find((exchange) => exchange.turn === turn);
  const notePlace = useReadingPlace(id, incomplete ? undefined : (turn === undefined ? exchanges.at(-1) : linked)?.key);

  return (
    <div className="page flex flex-1 flex-col py-0!">
      <h1 className="sr-only">Conversation</h1>
      <div onPointerDownCapture={notePlace} onKeyDownCapture={notePlace} className="flex-1 space-y-10 py-6 sm:py-8">
        {failure && (
          <Failed title="The conversation could not be loaded" onRetry={load}>
            {failure}
          </Failed>
        )}
        {incomplete && !failure && <Loading label="Loading the conversation" className="h-72" />}
        {!incomplete && earliest > 1 && (
          <button type="button" onClick={load} disabled={loading} className="button mx-auto flex">
            {loading ? "Loading…" : "Show earlier answers"}
          </button>
        )}
        {!incomplete && exchanges.length === 0 && (
          <Empty title="There is no such conversation">It may have been deleted, or belong to another data folder. A question starts it afresh.</Empty>
        )}
        {!incomplete && turn !== undefined && !linked && exchanges.length > 0 && <Empty title={`This conversation has no answer ${turn}`} />}
        {(!incomplete || failure) && exchanges.map((exchange, index) => children(exchange, index === exchanges.length - 1))}
      </div>
      <div className="from-page sticky bottom-0 z-20 -mx-2 bg-linear-to-t from-75% px-2 pt-5 pb-3 sm:pb-5">
        <Composer atBottom placeholder="Ask a follow-up, or something new" onStop={exchanges.some(isRunning) ? () => void stopRuns(id) : undefined} />
      </div>
    </div>
  );
}
