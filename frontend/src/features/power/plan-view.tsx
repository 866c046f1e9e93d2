import { useState } from "react";
import type { PlanFragment } from "@/api/generated";
import { Dag } from "./dag";
import { StepDetails } from "./step-details";
import { formatTime } from "./step-state";

export function PlanView({ plan, running }: { plan: PlanFragment; running: boolean }) {
  const [chosen, setChosen] = useState<string>();
  const { steps, rules, deadlineSeconds } = plan;
  // The first step with a choice of strategies says most about the plan.
  const step = steps.find(({ id }) => id === chosen) ?? steps.find(({ alternatives }) => alternatives.length > 0) ?? steps[0];
  return (
    <div className="space-y-4">
      <div className="grid gap-5 md:grid-cols-[minmax(0,3fr)_minmax(0,2fr)]">
        <div role="group" aria-label="Operators" className="bg-page h-96 rounded-lg sm:h-[31rem]">
          <Dag plan={plan} running={running} chosen={step?.id} onChoose={setChosen} />
        </div>
        <div className="md:max-h-[31rem] md:overflow-y-auto">{step && <StepDetails step={step} />}</div>
      </div>
      <div className="text-soft space-y-1 text-xs">
        <p>
          Estimated at {formatTime(plan.estimatedMilliseconds)}
          {deadlineSeconds !== null && `, ${plan.meetsDeadline ? "within" : "beyond"} the deadline of ${deadlineSeconds} s`}.
          {plan.sliced && " The scan runs on growing samples."}
        </p>
        {rules.map(({ name, description }) => (
          <p key={name}>
            <code className="text-ink">{name}</code>: {description}
          </p>
        ))}
      </div>
    </div>
  );
}
