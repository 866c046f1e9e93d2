import type { AnswerFragment } from "@/api/generated";
import type { Question } from "@/api/question";
import { Chart } from "@/components/chart/chart";
import { QuestionButtons } from "@/components/question-buttons";
import { AnswerTable } from "./answer-table";
import { Basis } from "./basis";
import { Summary } from "./summary";
import { Warnings } from "./warnings";

interface Props {
  answer: AnswerFragment;
  /** The words that were asked. */
  question: string;
  onAsk: (question: Question) => void;
}

export function AnswerCard({ answer, question, onAsk }: Props) {
  const { charts, table } = answer;
  const pick = ({ question: meaning, intent }: AnswerFragment["interpretations"][number]) =>
    onAsk(intent ? { question, intent, meaning } : { question: meaning });
  const askWords = (words: { question: string }) => onAsk({ question: words.question });

  return (
    <>
      <div className="border-line bg-card overflow-hidden rounded-xl border">
        <div className="space-y-7 p-4 sm:p-7">
          <Summary answer={answer} />
          <Warnings warnings={answer.warnings} onAsk={askWords} />
          <QuestionButtons label="Did you mean" options={answer.interpretations} onPick={pick} />
          {charts.length > 0 && (
            <div className="grid gap-8 md:grid-cols-2 md:*:odd:last:col-span-2">
              {charts.map((chart, index) => (
                <Chart key={index} chart={chart} />
              ))}
            </div>
          )}
          {table && table.rows.length > 0 && answer.status !== "NO_DATA" && <AnswerTable table={table} />}
        </div>
        <Basis answer={answer} />
      </div>
      <QuestionButtons label="Ask next" options={answer.suggestions} onPick={askWords} />
    </>
  );
}
