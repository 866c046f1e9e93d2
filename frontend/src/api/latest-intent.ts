import { create } from "zustand";
import type { IntentFragment } from "./generated";

const useLatest = create<{ intent?: IntentFragment }>(() => ({}));

/** The Intent of the last answer in the conversation that was last open. */
export function useLatestIntent(): IntentFragment | undefined {
  return useLatest(({ intent }) => intent);
}

export function setLatestIntent(intent: IntentFragment | undefined): void {
  useLatest.setState({ intent });
}
