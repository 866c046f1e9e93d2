import { Failed } from "@/components/states";
import type { Problem } from "./exchange";

export function ProblemCard({ problem, onRetry }: { problem: Problem; onRetry: () => void }) {
  if (problem.kind === "stopped") {
    return (
      <p className="text-soft flex items-center gap-4 text-sm">
        You stopped this run.
        <button type="button" onClick={onRetry} className="button">
          Run again
        </button>
      </p>
    );
  }
  const refused = problem.kind === "refused";
  return (
    <Failed title={refused ? "Question refused" : undefined} onRetry={refused ? undefined : onRetry}>
      <p>{problem.message}</p>
      {problem.suggestions?.map((suggestion, index) => (
        <p key={index} className="text-soft text-sm">
          {suggestion}
        </p>
      ))}
      {problem.requestId && <p className="text-soft text-xs">Request {problem.requestId}</p>}
    </Failed>
  );
}
