import { useEffect, useState } from "react";
import { create } from "zustand";
import { persist } from "zustand/middleware";
import { useMediaQuery } from "@/lib/use-media-query";
import { Dive } from "./dive";

const useSeen = create(persist(() => ({ seen: false }), { name: "floatchat.intro" }));

const sceneSeconds = 3;
const scenes = [
  { doing: "An Argo float sinks, and drifts for nine days.", ask: "where it has been" },
  { doing: "Then it dives to 2000 m.", ask: "how cold the deep water is" },
  { doing: "Rising, it measures the water.", ask: "how salty a sea is, or how deep it mixes" },
  { doing: "Thousands of them do this, every ten days.", ask: "how the ocean is changing" },
];

/** Plays once, on the first visit, and never stands in the way of a question. */
export function Intro() {
  const still = useMediaQuery("(prefers-reduced-motion: reduce)");
  const [scene, setScene] = useState(() => (useSeen.getState().seen ? undefined : 0));
  const playing = scene !== undefined && !still;

  useEffect(() => {
    useSeen.setState({ seen: true });
    if (!playing) return;
    const timer = setTimeout(() => setScene(scene + 1 < scenes.length ? scene + 1 : undefined), sceneSeconds * 1000);
    return () => clearTimeout(timer);
  }, [playing, scene]);

  // With reduced motion the picture stays still, and the words come all at once.
  const told = scene === undefined ? [] : still ? scenes : scenes.slice(scene, scene + 1);
  return (
    <div role="group" aria-label="How a float works">
      <Dive playing={playing} />
      <div className="flex min-h-14 items-start justify-between gap-4 text-sm sm:min-h-9">
        <div aria-live="polite" className="pt-2">
          {told.map(({ doing, ask }) => (
            <p key={doing}>
              {doing} <span className="text-soft">Ask {ask}.</span>
            </p>
          ))}
        </div>
        <button type="button" onClick={() => setScene(scene === undefined ? 0 : undefined)} className="button-quiet -mr-2 font-normal">
          {scene === undefined ? "How a float works" : "Skip"}
        </button>
      </div>
    </div>
  );
}
