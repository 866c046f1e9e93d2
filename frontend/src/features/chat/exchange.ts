import { equal } from "@wry/equality";
import type { AnswerFragment, PlanFragment, ResultPart, RunEventsSubscription } from "@/api/generated";
import type { Question } from "@/api/question";

export type RunEvent = RunEventsSubscription["runEvents"];

export interface Problem {
  /** Refused input cannot be helped by asking again. A stop is the user's own doing, and no error. */
  kind: "failed" | "refused" | "stopped";
  message: string;
  suggestions?: readonly string[];
  requestId?: string | null;
}

/** A question and as much of its run as has arrived. */
export interface Exchange {
  key: string;
  asked: Question;
  /** Its number in the stored conversation. */
  turn?: number;
  /** That of the last event applied. A turn that was loaded from the store has none. */
  sequence?: number;
  plan?: PlanFragment;
  /** The stage that an unfinished answer has reached. */
  part?: ResultPart;
  answer?: AnswerFragment;
  completed?: boolean;
  problem?: Problem;
}

export function isRunning(exchange: Exchange): boolean {
  return !exchange.completed && !exchange.problem;
}

/** Why an exchange's numbers are not final, if they are not. */
export function provisionalNote({ completed, part }: Exchange): string | undefined {
  if (completed) return undefined;
  if (part === "ESTIMATE") return "Estimate";
  return part === "NUMBERS" ? "Sample not checked yet" : undefined;
}

function applied(exchange: Exchange, event: RunEvent): Partial<Exchange> {
  const { plan, answer } = exchange;
  switch (event.__typename) {
    case "Planned":
      return { plan: event.plan };
    case "StepFinished":
      return { plan: plan && { ...plan, steps: plan.steps.map((step) => (step.id === event.step.id ? event.step : step)) } };
    case "PartialResult": {
      const charts = [...(answer?.charts ?? []), ...event.charts];
      return { part: event.part, answer: { ...event.answer, charts, refinements: [], plan: null, reproduction: null, fetchable: null } };
    }
    case "Refined":
      return { answer: answer && { ...answer, refinements: [...answer.refinements, event.refinement] } };
    case "Completed": {
      // Keeping the same charts spares a redraw when the final answer repeats the partial one.
      const charts = event.answer.charts.map((chart) => answer?.charts.find((drawn) => equal(drawn, chart)) ?? chart);
      return { answer: { ...event.answer, charts }, plan: event.answer.plan ?? plan, turn: event.turn ?? undefined, completed: true };
    }
    case "Failed":
      return { problem: { ...event.error, kind: event.error.code === "CANCELLED" ? "stopped" : "failed" } };
    default:
      return {};
  }
}

/** Skips the events that a stream replays after a reconnection, and those of a kind that is newer than the app. */
export function withEvent(exchange: Exchange, event: RunEvent): Exchange {
  const isNext = event.sequence > (exchange.sequence ?? -1);
  return isNext && isRunning(exchange) ? { ...exchange, ...applied(exchange, event), sequence: event.sequence } : exchange;
}
