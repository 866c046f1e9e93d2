import type { ReactNode } from "react";
import type { AnswerFragment } from "@/api/generated";
import { Evidence } from "./evidence";

function Part({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div role="group" aria-label={title} className="min-w-0 wrap-anywhere">
      <h3 className="eyebrow mb-2.5">{title}</h3>
      {children}
    </div>
  );
}

/** What an answer rests on: its data, its defaults and its methods. */
export function Basis({ answer }: { answer: AnswerFragment }) {
  const { assumptions, evidence, definitions } = answer;
  // Those of passages are shown with the passages.
  const citations = answer.passages.length > 0 ? [] : answer.citations;
  return (
    <div className="border-line grid gap-x-8 gap-y-5 border-t p-4 text-sm empty:hidden sm:px-7 sm:py-5 md:grid-cols-2">
      {evidence && evidence.matchedProfiles > 0 && (
        <Part title="Evidence">
          <Evidence evidence={evidence} />
        </Part>
      )}
      {assumptions.length > 0 && (
        <Part title="Assumed">
          <ul className="text-soft space-y-1.5">
            {assumptions.map(({ text }, index) => (
              <li key={index}>{text}</li>
            ))}
          </ul>
        </Part>
      )}
      {definitions.length + citations.length > 0 && (
        <details className="text-soft col-span-full">
          <summary className="hover:text-accent w-fit">Definitions and sources</summary>
          <div className="mt-3 max-w-3xl space-y-2 wrap-anywhere">
            {definitions.map(({ term, text }, index) => (
              <p key={index}>
                <dfn className="text-ink font-medium not-italic">{term}</dfn>: {text}
              </p>
            ))}
            {citations.map((citation, index) => (
              <p key={index}>{citation}</p>
            ))}
          </div>
        </details>
      )}
    </div>
  );
}
