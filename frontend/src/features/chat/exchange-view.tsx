import type { ReactNode } from "react";
import { useAsk } from "@/api/ask";
import { type Exchange, isRunning } from "./exchange";
import { ProblemCard } from "./problem-card";
import { Progress } from "./progress";
import { QuestionHeading, titleOf } from "./question-heading";

interface Props {
  exchange: Exchange;
  /** How the question was read. */
  reading: ReactNode;
  /** The answer, once there is one. */
  answer: ReactNode;
  children: ReactNode;
}

export function ExchangeView({ exchange, reading, answer, children }: Props) {
  const ask = useAsk();
  const { key, asked, problem } = exchange;
  return (
    <article id={`exchange-${key}`} aria-label={titleOf(exchange)} tabIndex={-1} className="exchange outline-none">
      <QuestionHeading exchange={exchange} />
      {reading}
      <Progress exchange={exchange} />
      {answer || (isRunning(exchange) && <AnswerSkeleton />)}
      {problem && <ProblemCard problem={problem} onRetry={() => ask(asked)} />}
      {children}
    </article>
  );
}

function AnswerSkeleton() {
  return (
    <div aria-hidden className="card space-y-4 p-4 sm:p-7">
      <div className="skeleton h-14 w-44" />
      <div className="skeleton h-5 w-3/4" />
    </div>
  );
}
