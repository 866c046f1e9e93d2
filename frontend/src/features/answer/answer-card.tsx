import type { ReactNode } from "react";
import { useAsk } from "@/api/ask";
import type { AnswerFragment, SuggestionFragment } from "@/api/generated";
import type { Question } from "@/api/question";
import { Chart } from "@/components/chart/chart";
import { QuestionButtons } from "@/components/question-buttons";
import { Summary } from "@/components/summary";
import { Warnings } from "@/components/warnings";
import { AnswerTable } from "./answer-table";
import { Basis } from "./basis";
import { Downloads } from "./downloads";
import { Refinements } from "./refinements";

interface Props {
  answer: AnswerFragment;
  asked: Question;
  /** Says why the numbers are not final. */
  provisional?: string;
  /** A way to more data. */
  offer: ReactNode;
  /** The script and the passages, where it has them. */
  knowledge: ReactNode;
  /** More things to do with the answer. */
  actions: ReactNode;
}

export function AnswerCard({ answer, asked, provisional, offer, knowledge, actions }: Props) {
  const ask = useAsk();
  const { charts, table } = answer;
  const pick = ({ question: meaning, intent }: SuggestionFragment) =>
    ask(intent ? { question: asked.question, intent, meaning } : { question: meaning, place: asked.place, here: asked.here });

  return (
    <div className={`card ${provisional || answer.status !== "ANSWERED" ? "border-edge/60 border-dashed" : ""}`}>
      <div className="space-y-7 p-4 sm:p-7">
        <div className="space-y-4">
          <Summary answer={answer} provisional={provisional} />
          <Warnings warnings={answer.warnings} />
          {offer}
        </div>
        <QuestionButtons label="Did you mean" options={answer.interpretations} onPick={pick} />
        {knowledge}
        {charts.length > 0 && (
          <div className="grid gap-8 md:grid-cols-2 md:*:odd:last:col-span-2">
            {charts.map((chart, index) => (
              <Chart key={index} chart={chart} />
            ))}
          </div>
        )}
        {table && table.rows.length > 0 && answer.status !== "NO_DATA" && <AnswerTable table={table} />}
        <Refinements refinements={answer.refinements} />
      </div>
      <Basis answer={answer} />
      <div className="border-line flex flex-wrap gap-1 border-t px-2 py-1.5 empty:hidden sm:px-5">
        <Downloads answer={answer} />
        {actions}
      </div>
    </div>
  );
}
