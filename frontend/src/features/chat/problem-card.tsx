import type { Problem } from "./exchange";

export function ProblemCard({ problem, onRetry }: { problem: Problem; onRetry: () => void }) {
  return (
    <div role="alert" className="border-failure/40 bg-card space-y-2 rounded-xl border p-4 wrap-anywhere sm:p-7">
      <p className="text-failure text-sm font-medium">{problem.refused ? "Question refused" : "Something went wrong"}</p>
      <p className="text-[1.0625rem]">{problem.message}</p>
      {problem.suggestions?.map((suggestion, index) => (
        <p key={index} className="text-soft text-sm">
          {suggestion}
        </p>
      ))}
      {problem.requestId && <p className="text-soft text-xs">Request {problem.requestId}</p>}
      {!problem.refused && (
        <button type="button" onClick={onRetry} className="border-line hover:border-accent mt-2 rounded-lg border px-3 py-2 text-sm">
          Try again
        </button>
      )}
    </div>
  );
}
