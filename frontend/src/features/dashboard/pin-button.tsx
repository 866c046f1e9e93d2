import { Pin } from "lucide-react";
import { asAsked, type Resolved } from "@/api/defaults";
import { findPin, maxPins, pin, unpin, usePins } from "./pins";

export function PinButton({ answer }: { answer: Resolved }) {
  const { pins } = usePins();
  const intent = asAsked(answer);
  const pinned = findPin(pins, intent);
  const full = !pinned && pins.length >= maxPins;
  return (
    <button type="button" aria-pressed={pinned !== undefined} disabled={full} onClick={() => (pinned ? unpin(pinned.id) : pin(intent))} className="button-quiet">
      <Pin aria-hidden className={pinned ? "fill-current" : undefined} />
      {full ? `The dashboard holds ${maxPins}` : pinned ? "Pinned" : "Pin"}
    </button>
  );
}
