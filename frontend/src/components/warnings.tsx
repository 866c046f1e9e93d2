import { TriangleAlert } from "lucide-react";
import { useAsk } from "@/api/ask";
import type { AnswerSummaryFragment } from "@/api/generated";
import { suggested } from "@/api/question";

export function Warnings({ warnings }: { warnings: AnswerSummaryFragment["warnings"] }) {
  const ask = useAsk();
  if (warnings.length === 0) return null;
  return (
    <ul aria-label="Warnings" className="text-caution max-w-3xl space-y-1.5 text-sm">
      {warnings.map(({ text, remedy }, index) => (
        <li key={index} className="flex gap-2">
          <TriangleAlert aria-hidden className="mt-0.5 size-4 shrink-0" />
          <span className="min-w-0 wrap-anywhere">
            {text}{" "}
            {remedy && (
              <button type="button" onClick={() => ask(suggested(remedy))} className="link text-left">
                {remedy.question}
              </button>
            )}
          </span>
        </li>
      ))}
    </ul>
  );
}
