import { stripTypename } from "@apollo/client/utilities";
import type { AnswerBodyFragment, ChartKind, IntentFragment, IntentInput, SpanRole } from "./generated";

/** An answer that ran, with what tells its user's choices from its defaults. */
export interface Resolved extends Pick<AnswerBodyFragment, "reading" | "assumptions"> {
  intent: IntentFragment;
}

export type Defaultable = "variables" | "statistic" | "places" | "periods" | "depths" | "quality" | "method";

const spansOf = ({ reading }: Resolved, role: SpanRole) => reading?.spans.filter((span) => span.role === role).length ?? 0;

/** Whether a field holds what nobody asked for. An assumption alone does not show that: some only explain the user's words. */
export function isDefault(answer: Resolved, field: Defaultable): boolean {
  const { intent } = answer;
  if (!answer.assumptions.some((assumption) => assumption.field === field)) return false;
  const unsaid = (role: SpanRole) => spansOf(answer, role) === 0;
  switch (field) {
    case "variables":
      return unsaid("VARIABLE");
    case "statistic":
      return intent.statistic === "MEAN" || intent.statistic === "SUM";
    case "places":
      return unsaid("PLACE") && intent.places.every(({ near, line, box, polygon }) => !near && !line && !box && polygon.length === 0);
    case "periods":
      return unsaid("TIME") && intent.months.length === 0 && !intent.recent && !intent.active;
    case "depths":
      return unsaid("DEPTH") && intent.depths.every(({ max }) => max === 0);
    case "quality":
      return true;
    case "method":
      return !intent.method;
  }
}

// The server never picks these by itself, or only for a report.
const chartsAskedFor: readonly ChartKind[] = ["TS_DIAGRAM", "SECTION", "DASHBOARD"];

/**
 * The Intent as it was asked, as far as that can be told. Run again with a change, or on newer data, it gets the
 * defaults, the chart and the window of "recent" that suit it then.
 */
export function asAsked(answer: Resolved): IntentInput {
  const intent: IntentInput = { ...stripTypename(answer.intent) };
  if (isDefault(answer, "statistic")) intent.statistic = null;
  if (isDefault(answer, "depths")) intent.depths = [];
  if (isDefault(answer, "quality") && intent.quality === "STANDARD") intent.quality = null;
  if (spansOf(answer, "CHART") === 0 && intent.chart && !chartsAskedFor.includes(intent.chart)) intent.chart = null;
  const activeByDefault = intent.active && answer.assumptions.some(({ field }) => field === "periods");
  if (intent.recent ? spansOf(answer, "TIME") <= 1 : activeByDefault && spansOf(answer, "TIME") === 0) intent.periods = [];
  return intent;
}
