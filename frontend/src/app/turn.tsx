import { memo } from "react";
import { useAsk } from "@/api/ask";
import { asAsked } from "@/api/defaults";
import { useIsAdministrator } from "@/api/session";
import { ErrorBoundary } from "@/components/error-boundary";
import { AnswerCard } from "@/features/answer/answer-card";
import { NextQuestions } from "@/features/answer/next-questions";
import { AnswerLink } from "@/features/chat/answer-link";
import { type Exchange, isRunning, provisionalNote } from "@/features/chat/exchange";
import { ExchangeView } from "@/features/chat/exchange-view";
import { Chips } from "@/features/chips/chips";
import { PinButton } from "@/features/dashboard/pin-button";
import { AddDataLink } from "@/features/data/add-data-link";
import { FetchOffer } from "@/features/data/fetch-offer";
import { Passages } from "@/features/knowledge/passages";
import { Script } from "@/features/knowledge/script";
import { PowerPanel } from "@/features/power/power-panel";
import { useMode } from "@/lib/mode";

interface Props {
  conversation: string;
  exchange: Exchange;
  isLast: boolean;
}

export const Turn = memo(function Turn({ conversation, exchange, isLast }: Props) {
  const ask = useAsk();
  const { mode } = useMode();
  const mayAdd = useIsAdministrator();
  const { asked, answer, plan, turn, completed } = exchange;
  const resolved = answer?.intent && { ...answer, intent: answer.intent };
  const actions = (
    <>
      {resolved && completed && <PinButton answer={resolved} />}
      {turn !== undefined && <AnswerLink conversation={conversation} turn={turn} />}
    </>
  );
  const offer = resolved?.fetchable ? (
    <FetchOffer fetchable={resolved.fetchable} onFetched={() => ask({ question: answer?.reading?.question, intent: asAsked(resolved) })} />
  ) : (
    completed && answer?.status === "NO_DATA" && answer.evidence?.matchedProfiles === 0 && <AddDataLink />
  );
  const knowledge = answer && (
    <>
      {answer.code && <Script code={answer.code} />}
      <Passages passages={answer.passages} />
    </>
  );
  return (
    <ErrorBoundary>
      <ExchangeView
        exchange={exchange}
        reading={resolved && <Chips answer={resolved} />}
        answer={answer && <AnswerCard answer={answer} asked={asked} provisional={provisionalNote(exchange)} offer={mayAdd && offer} knowledge={knowledge} actions={actions} />}
      >
        {mode === "power" && plan && <PowerPanel plan={plan} answer={answer} running={isRunning(exchange)} startsOpen={isLast} />}
        {answer && completed && <NextQuestions answer={answer} />}
      </ExchangeView>
    </ErrorBoundary>
  );
});
