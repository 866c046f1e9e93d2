import { createContext, use } from "react";
import { create } from "zustand";
import { navigate } from "@/lib/routes";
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

/** The conversation that was last on screen, which other pages' questions continue. */
export const useLastConversation = create<{ id?: string }>(() => ({}));

export function openChat(): void {
  navigate({ page: "chat", conversation: useLastConversation.getState().id });
}
