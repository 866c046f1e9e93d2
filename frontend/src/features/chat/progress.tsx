import { useReconnecting } from "@/api/client";
import { type Exchange, isRunning } from "./exchange";

const stages = ["Reading the question", "Planning", "Computing", "Checking the sample", "Drawing", "Looking for better data"];

function stageOf({ sequence, plan, part, answer }: Exchange): number {
  if (answer?.refinements.length) return 5;
  if (part === "EVIDENCE" || part === "CHARTS") return answer?.status === "NO_DATA" ? 5 : 4;
  if (part === "NUMBERS") return 3;
  if (plan) return 2;
  return sequence === undefined ? 0 : 1;
}

function activity(exchange: Exchange): string {
  const stage = stages[stageOf(exchange)];
  const steps = exchange.plan?.steps ?? [];
  const done = steps.filter(({ actual }) => actual).length;
  return done > 0 && done < steps.length ? `${stage}: ${done} of ${steps.length} steps done` : `${stage}…`;
}

/** The stage that a run has reached. Once it has ended, only a screen reader is told. */
export function Progress({ exchange }: { exchange: Exchange }) {
  const running = isRunning(exchange);
  const reconnecting = useReconnecting((lost) => lost && running);
  const reached = stageOf(exchange);
  return (
    <div role="status" aria-label="Progress" className={running ? "flex min-h-8 items-center gap-3 text-sm" : "sr-only"}>
      {running && (
        <span aria-hidden className="flex gap-1">
          {stages.map((stage, index) => (
            <span key={stage} className={`h-1 w-4 rounded-full ${index > reached ? "bg-line" : "bg-accent"} ${index === reached ? "motion-safe:animate-pulse" : ""}`} />
          ))}
        </span>
      )}
      {reconnecting && <span className="text-caution">Connection lost. The run resumes when it is back…</span>}
      {running && !reconnecting && <span className="text-soft">{activity(exchange)}</span>}
      {exchange.completed && "Done"}
    </div>
  );
}
