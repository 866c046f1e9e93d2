import { equal } from "@wry/equality";
import { create } from "zustand";
import { persist } from "zustand/middleware";
import type { IntentInput } from "@/api/generated";
import { randomId } from "@/lib/random-id";

export interface Pin {
  id: string;
  intent: IntentInput;
}

/** Each pin is a subscription, and a server follows 256 for all its users. */
export const maxPins = 24;

export const usePins = create(persist<{ pins: readonly Pin[] }>(() => ({ pins: [] }), { name: "floatchat.pins", version: 1 }));

// Otherwise a second tab would overwrite the first one's pins with its own.
addEventListener("storage", () => void usePins.persist.rehydrate());

export const findPin = (pins: readonly Pin[], intent: IntentInput) => pins.find((one) => equal(one.intent, intent));

export function pin(intent: IntentInput): void {
  usePins.setState(({ pins }) => ({ pins: [...pins, { id: randomId(), intent }] }));
}

export function unpin(id: string): void {
  usePins.setState(({ pins }) => ({ pins: pins.filter((one) => one.id !== id) }));
}
