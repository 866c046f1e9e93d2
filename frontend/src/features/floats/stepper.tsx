import { ChevronLeft, ChevronRight } from "lucide-react";
import type { Cast } from "./use-float";
import { cycleText, whenAndWhere } from "./words";

interface Props {
  casts: Cast[];
  index: number;
  onStep: (cast: Cast) => void;
}

export function Stepper({ casts, index, onStep }: Props) {
  const cast = casts[index]!;
  // A disabled button would drop the keyboard's focus at either end.
  const step = (name: string, to: Cast | undefined, Icon: typeof ChevronLeft) => (
    <button type="button" aria-label={name} title={name} aria-disabled={!to} onClick={() => to && onStep(to)} className="button px-2.5 aria-disabled:opacity-40">
      <Icon aria-hidden />
    </button>
  );
  return (
    <div role="group" aria-label="Step through the cycles" className="flex items-center gap-3">
      {step("Previous profile", casts[index - 1], ChevronLeft)}
      <input
        type="range"
        aria-label="Cycle"
        aria-valuetext={`${cycleText(cast)}, ${whenAndWhere(cast)}`}
        max={casts.length - 1}
        value={index}
        onChange={({ target }) => onStep(casts[target.valueAsNumber]!)}
        className="accent-accent h-9 min-w-0 flex-1"
      />
      {step("Next profile", casts[index + 1], ChevronRight)}
    </div>
  );
}
