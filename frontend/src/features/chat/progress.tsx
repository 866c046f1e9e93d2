import { countOf } from "@/lib/format";
import { type Exchange, isRunning } from "./exchange";

function stages(exchange: Exchange): string[] {
  const { interpreted, plannedSteps, completed } = exchange;
  const done = [interpreted && "Read", plannedSteps !== undefined && `Planned ${countOf(plannedSteps, "step")}`, completed && "Done"];
  return done.filter((stage) => typeof stage === "string");
}

function activity({ interpreted, plannedSteps, answer }: Exchange): string {
  if (answer) return "Finishing…";
  if (plannedSteps !== undefined) return "Computing…";
  return interpreted ? "Planning…" : "Reading the question…";
}

/** The run's events, as they arrive. */
export function Progress({ exchange }: { exchange: Exchange }) {
  return (
    <div role="status" aria-label="Progress" className="text-soft mt-2 flex min-h-5 flex-wrap items-center gap-x-4 text-xs">
      {stages(exchange).map((stage) => (
        <span key={stage} className="before:bg-soft/60 flex items-center gap-1.5 before:size-1.5 before:rounded-full">
          {stage}
        </span>
      ))}
      {isRunning(exchange) && (
        <span className="text-accent before:bg-accent flex items-center gap-1.5 before:size-1.5 before:rounded-full motion-safe:before:animate-pulse">
          {activity(exchange)}
        </span>
      )}
    </div>
  );
}
