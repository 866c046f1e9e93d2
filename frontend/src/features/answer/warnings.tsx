import type { AnswerFragment } from "@/api/generated";

interface Props {
  warnings: AnswerFragment["warnings"];
  onAsk: (remedy: { question: string }) => void;
}

export function Warnings({ warnings, onAsk }: Props) {
  if (warnings.length === 0) return null;
  return (
    <ul aria-label="Warnings" className="border-caution/50 text-caution max-w-3xl space-y-2 border-l-2 pl-3.5 text-sm">
      {warnings.map(({ text, remedy }, index) => (
        <li key={index}>
          {text}{" "}
          {remedy && (
            <button type="button" onClick={() => onAsk(remedy)} className="text-accent text-left underline underline-offset-2">
              {remedy.question}
            </button>
          )}
        </li>
      ))}
    </ul>
  );
}
