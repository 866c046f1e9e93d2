import type { IntentFragment } from "./generated";

/** Words to ask. With an intent, they are run with that meaning instead of being read again. */
export interface Question {
  question: string;
  intent?: IntentFragment;
  /** The picked meaning in words, to show beside the question. */
  meaning?: string;
}
