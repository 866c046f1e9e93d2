import type { AnswerFragment, AnswerStatus } from "@/api/generated";
import { formatCount, formatNumber } from "@/lib/format";

const statusLabels: Record<AnswerStatus, string | null> = {
  ANSWERED: null,
  PARTIAL: "Partial answer",
  NO_DATA: "No data",
  NEEDS_CLARIFICATION: "Needs clarification",
  OUT_OF_SCOPE: "Beyond Argo’s data",
};

export function Summary({ answer }: { answer: AnswerFragment }) {
  const { headline } = answer;
  const label = [statusLabels[answer.status], headline?.label].filter(Boolean).join(" · ");
  // The text ends with the first warning, for clients that show nothing else. Here the warnings follow it.
  const sentences = answer.text.replace(answer.warnings[0]?.text ?? "", "").trim();
  return (
    <div>
      {(label || answer.simulated) && (
        <div className="mb-2 flex items-center justify-between gap-4">
          {label && <p className="text-soft text-sm font-medium">{label}</p>}
          {answer.simulated && (
            <p className="bg-caution-wash text-caution rounded-full px-2.5 py-1 text-xs font-semibold">Simulated</p>
          )}
        </div>
      )}
      {headline && (
        <p className="mb-3 font-serif text-6xl leading-none tracking-tight">
          {headline.decimals === 0 && headline.value >= 0
            ? formatCount(Math.round(headline.value))
            : formatNumber(headline.value, headline.decimals)}{" "}
          <span className="text-soft text-3xl tracking-normal">{headline.unit}</span>
        </p>
      )}
      <p className="max-w-3xl text-[1.0625rem] leading-relaxed wrap-anywhere">{sentences}</p>
    </div>
  );
}
