import type { IntentInput, PlaceInput, PointInput, SuggestionFragment } from "./generated";

/** Words, an Intent, or both: the words are then run with that meaning, which is remembered for them. */
export interface Question {
  question?: string;
  intent?: IntentInput;
  /** What "this area" or "the track" means, and the place of a question that names none. */
  place?: PlaceInput;
  /** What "here" means. */
  here?: PointInput;
  /** The Intent in words, for display alone. */
  meaning?: string;
}

/** Asks a suggestion with its exact meaning, where it has one. */
export function suggested({ question, intent }: SuggestionFragment): Question {
  return { question, intent: intent ?? undefined };
}
