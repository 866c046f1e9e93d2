import { CircleDashed, CircleHelp, CircleSlash, Hourglass, type LucideIcon, SearchX } from "lucide-react";
import type { AnswerStatus, AnswerSummaryFragment, HeadlineFragment } from "@/api/generated";
import { formatCount, formatNumber } from "@/lib/format";
import { SimulatedMark } from "./states";

const statuses: Partial<Record<AnswerStatus, { label: string; Icon: LucideIcon }>> = {
  PARTIAL: { label: "Partial answer", Icon: Hourglass },
  NO_DATA: { label: "No data", Icon: SearchX },
  NEEDS_CLARIFICATION: { label: "Needs clarification", Icon: CircleHelp },
  OUT_OF_SCOPE: { label: "Beyond Argo’s data", Icon: CircleSlash },
};

function figure({ value, decimals }: HeadlineFragment): string {
  return decimals === 0 && value >= 0 ? formatCount(Math.round(value)) : formatNumber(value, decimals);
}

interface Props {
  answer: AnswerSummaryFragment;
  /** Says why the numbers are not final. */
  provisional?: string;
  compact?: boolean;
}

/** An answer's status, number and sentence. Its warnings must be shown after it. */
export function Summary({ answer, provisional, compact }: Props) {
  const { headline, covered } = answer;
  const status = provisional ? { label: provisional, Icon: CircleDashed } : statuses[answer.status];
  const unfinished = provisional !== undefined || answer.status === "PARTIAL";
  // The text ends with the first warning, for clients that show nothing else.
  const sentences = answer.text.replace(answer.warnings[0]?.text ?? "", "").trim();
  return (
    <div className="space-y-2.5">
      {answer.simulated && (
        <p className="float-right ml-3">
          <SimulatedMark />
        </p>
      )}
      {status && (
        <p className={`flex flex-wrap items-center gap-2 text-sm font-semibold ${unfinished ? "text-caution" : "text-soft"}`}>
          <status.Icon aria-hidden className="size-4" />
          <span>{status.label}</span>
          {covered !== null && covered < 1 && <span className="font-normal">from {Math.floor(covered * 100)}% of the profiles</span>}
        </p>
      )}
      {headline && (
        <p className="flex flex-wrap items-baseline gap-x-4 gap-y-1">
          <span className={`font-serif leading-none tracking-tight ${compact ? "text-5xl" : "text-6xl sm:text-7xl"} ${unfinished ? "text-soft" : ""}`}>
            {figure(headline)} <span className="text-soft text-[0.45em] tracking-normal">{headline.unit}</span>
          </span>
          {headline.label !== `number of ${headline.unit}` && <span className="text-soft text-sm">{headline.label}</span>}
        </p>
      )}
      <p className={`max-w-3xl leading-relaxed whitespace-pre-line wrap-anywhere ${compact ? "text-sm" : "sm:text-[1.0625rem]"}`}>{sentences}</p>
    </div>
  );
}
