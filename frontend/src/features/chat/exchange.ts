import { equal } from "@wry/equality";
import type { AnswerFragment, RunEventsSubscription } from "@/api/generated";
import type { Question } from "@/api/question";

export type RunEvent = RunEventsSubscription["runEvents"];

export interface Problem {
  message: string;
  suggestions?: readonly string[];
  requestId?: string | null;
  /** Set when the input was refused, so that asking the same again cannot help. */
  refused?: boolean;
}

/** A question and as much of its run as has arrived. */
export interface Exchange {
  id: number;
  asked: Question;
  interpreted?: boolean;
  plannedSteps?: number;
  answer?: AnswerFragment;
  completed?: boolean;
  problem?: Problem;
}

export function isRunning(exchange: Exchange): boolean {
  return !exchange.completed && !exchange.problem;
}

/** Applying an event twice changes nothing, so a stream that replays after a reconnection is harmless. */
export function withEvent(exchange: Exchange, event: RunEvent): Exchange {
  switch (event.__typename) {
    case "Interpreted":
      return { ...exchange, interpreted: true };
    case "Planned":
      return { ...exchange, plannedSteps: event.plan.steps.length };
    case "PartialResult":
    case "Completed": {
      // Keeping the same charts spares a redraw when the final answer repeats the partial one.
      const before = exchange.answer?.charts;
      const charts = before && equal(before, event.answer.charts) ? before : event.answer.charts;
      return { ...exchange, answer: { ...event.answer, charts }, completed: event.__typename === "Completed" };
    }
    case "Failed":
      return { ...exchange, problem: event.error };
    default:
      return exchange;
  }
}
