import { useAsk } from "@/api/ask";
import type { RefinementFragment } from "@/api/generated";
import { suggested } from "@/api/question";

/** The nearby questions that were tried for better data. The answer above them never changes. */
export function Refinements({ refinements }: { refinements: readonly RefinementFragment[] }) {
  const ask = useAsk();
  if (refinements.length === 0) return null;
  const best = refinements.findLast(({ helped }) => helped);
  return (
    <div role="group" aria-label="Refinements">
      <h3 className="eyebrow mb-3">{best ? "Better data nearby" : "Nearby questions did no better"}</h3>
      <ol className="space-y-3 text-sm">
        {refinements.map((refinement) => {
          const { round, change, reason, helped, text, adopt } = refinement;
          return (
            <li key={round} className="flex gap-3">
              <span className={`grid size-5 shrink-0 place-items-center rounded-full text-xs font-semibold ${helped ? "bg-accent-wash text-accent" : "bg-wash text-soft"}`}>
                {round}
              </span>
              <div className="max-w-3xl min-w-0 space-y-2 wrap-anywhere">
                <p className="text-soft">
                  {reason} <span className={helped ? "text-ink font-medium" : undefined}>{change}</span> {!helped && "That did not help."}
                </p>
                {refinement === best && <p>{text}</p>}
                {helped && (
                  <button
                    type="button"
                    aria-label={`Use this question: ${adopt.question}`}
                    title={adopt.question}
                    onClick={() => ask(suggested(adopt))}
                    className={refinement === best ? "button" : "link"}
                  >
                    Use this question
                  </button>
                )}
              </div>
            </li>
          );
        })}
      </ol>
    </div>
  );
}
