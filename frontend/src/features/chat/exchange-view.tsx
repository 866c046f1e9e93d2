import { type ReactNode, useEffect, useRef } from "react";
import type { Question } from "@/api/question";
import { type Exchange, isRunning } from "./exchange";
import { ProblemCard } from "./problem-card";
import { Progress } from "./progress";

interface Props {
  exchange: Exchange;
  onAsk: (question: Question) => void;
  /** The answer, once there is one. */
  children: ReactNode;
}

export function ExchangeView({ exchange, onAsk, children }: Props) {
  const { id, asked, answer, problem } = exchange;
  const article = useRef<HTMLElement>(null);
  useEffect(() => {
    if (id > 0) article.current?.scrollIntoView({ block: "start" });
  }, [id]);

  // The newest of several is as tall as the screen, so that it can scroll to the top before its answer comes.
  return (
    <article ref={article} aria-label={asked.question} className="scroll-mt-6 space-y-5 not-first:last:min-h-[calc(100dvh-9rem)]">
      <header>
        <h2 className="font-serif text-2xl leading-tight wrap-anywhere sm:text-3xl">{asked.question}</h2>
        {asked.meaning && <p className="text-soft mt-1 text-sm">Meaning: {asked.meaning}</p>}
        <Progress exchange={exchange} />
      </header>
      {children}
      {problem && <ProblemCard problem={problem} onRetry={() => onAsk(asked)} />}
      {isRunning(exchange) && !answer && (
        <div aria-hidden className="border-line bg-card *:bg-page space-y-4 rounded-xl border p-4 *:rounded-md motion-safe:*:animate-pulse sm:p-7">
          <div className="h-14 w-44" />
          <div className="h-5 w-3/4" />
        </div>
      )}
    </article>
  );
}
