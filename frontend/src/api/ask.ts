import { createContext, use } from "react";
import { create } from "zustand";
import type { PlaceInput } from "./generated";
import type { Question } from "./question";

export const AskContext = createContext<((question: Question) => void) | null>(null);

/** Returns a function that goes to the chat and runs a question there. */
export function useAsk(): (question: Question) => void {
  const ask = use(AskContext);
  if (!ask) throw new Error("useAsk needs an AskContext above it");
  return ask;
}

/** The place that goes with the next question that is typed. */
export const useAttachedPlace = create<{ place?: PlaceInput }>(() => ({}));

/** Shows a place as a removable chip in the composer. It does not change the page. */
export function attachPlace(place: PlaceInput | undefined): void {
  useAttachedPlace.setState({ place });
}
