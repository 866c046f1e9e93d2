import type { ReactNode } from "react";
import { useAsk } from "@/api/ask";
import { useMainChart } from "@/api/charts";
import type { IntentInput } from "@/api/generated";
import { messageOf } from "@/api/problem";
import { Chart } from "@/components/chart/chart";
import { QuestionButtons } from "@/components/question-buttons";
import { Empty, Failed, Loading } from "@/components/states";

/** Lists the facts that are known. */
export function Facts({ facts, className }: { facts: Record<string, ReactNode>; className: string }) {
  return (
    <dl className={`grid content-start gap-x-6 gap-y-4 text-sm ${className}`}>
      {Object.entries(facts).map(
        ([name, fact]) =>
          fact && (
            <div key={name} className="min-w-0 wrap-anywhere">
              <dt className="text-soft text-xs">{name}</dt>
              <dd className="mt-0.5">{fact}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

interface ChoicesProps<Value> {
  name: string;
  options: [value: Value, label: string][];
  value: Value;
  onChange: (value: Value) => void;
}

export function Choices<Value extends string>({ name, options, value, onChange }: ChoicesProps<Value>) {
  return (
    <div role="group" aria-label={name} className="flex flex-wrap gap-1.5">
      {options.map(([option, label]) => (
        <button key={option} type="button" aria-pressed={option === value} onClick={() => onChange(option)} className="button">
          {label}
        </button>
      ))}
    </div>
  );
}

interface ComputedProps {
  /** As it reads after "No". */
  name: string;
  intent: IntentInput;
  marked?: string;
  onPick?: (profile: string) => void;
}

/** The chart that the server makes of an Intent. */
export function ComputedChart({ name, intent, ...props }: ComputedProps) {
  const { answer, chart, error, retry } = useMainChart(intent);
  if (error) {
    return (
      <Failed title={`The ${name} could not be loaded`} onRetry={retry}>
        {messageOf(error)}
      </Failed>
    );
  }
  if (!answer) return <Loading label={`Loading the ${name}`} className="h-96 sm:h-112" />;
  return chart ? <Chart chart={chart} {...props} /> : <Empty title={`No ${name}`}>{answer.text}</Empty>;
}

export function AskAbout({ questions }: { questions: string[] }) {
  const ask = useAsk();
  return <QuestionButtons label="Ask about it" options={questions.map((question) => ({ question }))} onPick={ask} />;
}
