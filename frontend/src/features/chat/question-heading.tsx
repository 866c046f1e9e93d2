import type { ReactNode } from "react";
import type { Exchange } from "./exchange";

type Reading = NonNullable<NonNullable<Exchange["answer"]>["reading"]>;

/** Marks the words that were not understood. Spans count code points. */
function marked({ question, spans }: Reading): ReactNode[] {
  const letters = Array.from(question);
  const pieces: ReactNode[] = [];
  let position = 0;
  for (const { start, end } of spans.filter(({ role }) => role === "UNKNOWN")) {
    pieces.push(
      letters.slice(position, start).join(""),
      <span key={start} title="Not understood" className="decoration-caution underline decoration-wavy decoration-1 underline-offset-6">
        {letters.slice(start, end).join("")}
      </span>,
    );
    position = end;
  }
  return [...pieces, letters.slice(position).join("")];
}

export function titleOf({ asked }: Exchange): string {
  return asked.question ?? asked.meaning ?? "The same question, changed";
}

export function QuestionHeading({ exchange }: { exchange: Exchange }) {
  const { asked, answer } = exchange;
  return (
    <header>
      <h2 className="font-serif text-2xl leading-tight wrap-anywhere sm:text-[1.75rem]">{answer?.reading ? marked(answer.reading) : titleOf(exchange)}</h2>
      {asked.question && asked.meaning && <p className="text-soft mt-1 text-sm wrap-anywhere">Meaning: {asked.meaning}</p>}
    </header>
  );
}
