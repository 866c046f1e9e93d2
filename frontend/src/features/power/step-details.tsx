import type { StepFragment } from "@/api/generated";
import { Code } from "@/components/code";
import { capitalised, formatCount, spoken } from "@/lib/format";
import { formatTime } from "./step-state";

export function StepDetails({ step }: { step: StepFragment }) {
  const { description, estimate, actual, alternatives, reason, cached } = step;
  const dearest = Math.max(...alternatives.map(({ milliseconds }) => milliseconds));
  const figures = [{ name: "Estimated", ...estimate }, ...(actual ? [{ name: cached ? "When it ran" : "Actual", ...actual }] : [])];
  return (
    <div role="group" aria-label="Step" className="min-w-0 space-y-4 text-sm">
      <p className="font-medium wrap-anywhere">{description}</p>
      {cached && <p className="text-accent">Its result came from the cache.</p>}
      <table className="w-full text-right tabular-nums">
        <thead className="text-soft text-xs *:*:font-normal">
          <tr>
            <td />
            <th scope="col">Rows</th>
            <th scope="col">Time</th>
          </tr>
        </thead>
        <tbody>
          {figures.map(({ name, rows, milliseconds }) => (
            <tr key={name}>
              <th scope="row" className="text-soft text-left font-normal">
                {name}
              </th>
              <td>{formatCount(rows)}</td>
              <td>{formatTime(milliseconds)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {alternatives.length > 0 && (
        <ul aria-label="Alternatives" className="space-y-2">
          {alternatives.map(({ strategy, milliseconds, chosen }) => (
            <li key={strategy} className={chosen ? undefined : "text-soft"}>
              <p className="flex justify-between gap-3">
                <span>
                  {capitalised(spoken(strategy))} {chosen && <span className="text-accent text-xs font-semibold">chosen</span>}
                </span>
                <span className="tabular-nums">{formatTime(milliseconds)}</span>
              </p>
              <div className={`mt-1 h-1 min-w-1 rounded-full ${chosen ? "bg-accent" : "bg-edge/50"}`} style={{ width: `${(100 * milliseconds) / (dearest || 1)}%` }} />
            </li>
          ))}
        </ul>
      )}
      {reason && <p className="text-soft">{reason}</p>}
      {actual?.statements.map(({ sql, parameters }, index) => (
        <Code key={index} label="This step’s SQL" text={[sql, ...parameters.map((value, at) => `-- $${at + 1} = ${value}`)].join("\n")} />
      ))}
    </div>
  );
}
