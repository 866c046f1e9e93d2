import { memo } from "react";
import { AskContext } from "@/api/ask";
import type { Question } from "@/api/question";
import { AnswerCard } from "@/features/answer/answer-card";
import { Composer } from "@/features/chat/composer";
import type { Exchange } from "@/features/chat/exchange";
import { ExchangeView } from "@/features/chat/exchange-view";
import { useConversation } from "@/features/chat/use-conversation";
import { StatusBanner } from "@/features/status/status-banner";
import { useStatus } from "@/features/status/use-status";
import { Header } from "./header";
import { Welcome } from "./welcome";

const Turn = memo(function Turn({ exchange, onAsk }: { exchange: Exchange; onAsk: (question: Question) => void }) {
  return (
    <ExchangeView exchange={exchange} onAsk={onAsk}>
      {exchange.answer && <AnswerCard answer={exchange.answer} question={exchange.asked.question ?? ""} onAsk={onAsk} />}
    </ExchangeView>
  );
});

export function App() {
  const { status, unreachable } = useStatus();
  const { exchanges, ask, restart } = useConversation();
  const started = exchanges.length > 0;

  return (
    <AskContext value={ask}><div className="flex min-h-dvh flex-col">
      <StatusBanner status={status} unreachable={unreachable} />
      <Header onRestart={started ? restart : undefined} />
      <main className="mx-auto flex w-full max-w-5xl flex-1 flex-col px-4 sm:px-6">
        {started ? (
          <>
            <div className="flex-1 space-y-14 py-6">
              {exchanges.map((exchange) => (
                <Turn key={exchange.id} exchange={exchange} onAsk={ask} />
              ))}
            </div>
            <div className="from-page sticky bottom-0 z-10 -mx-1 bg-linear-to-t from-70% px-1 pt-5 pb-4">
              <Composer placeholder="Ask a follow-up, or something new" onAsk={ask} />
            </div>
          </>
        ) : (
          <Welcome status={status} onAsk={ask} />
        )}
      </main>
    </div></AskContext>
  );
}
