import type { PlanFragment, StepFragment } from "@/api/generated";
import { formatNumber } from "@/lib/format";

export type StepState = "waiting" | "running" | "done" | "cached" | "not run";

/** The server tells only of steps that end, and starts a step once its inputs have. */
export function stateOf(step: StepFragment, plan: PlanFragment, running: boolean): StepState {
  if (step.cached) return "cached";
  if (step.actual) return "done";
  if (!running) return "not run";
  const ready = plan.steps.every(({ id, actual, cached }) => !step.inputs.includes(id) || actual || cached);
  return ready ? "running" : "waiting";
}

export function formatTime(milliseconds: number): string {
  return milliseconds >= 1000 ? `${formatNumber(milliseconds / 1000, 1)} s` : `${formatNumber(milliseconds, milliseconds < 10 ? 1 : 0)} ms`;
}
