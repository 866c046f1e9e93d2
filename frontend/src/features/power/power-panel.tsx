import { ChevronRight } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import { Loading } from "@/components/states";
import { countOf } from "@/lib/format";
import type { PowerProps } from "./power-tabs";
import { formatTime } from "./step-state";

const PowerTabs = lazy(() => import("./power-tabs"));

/** How an answer was computed. Only the newest starts open, so that a long conversation holds few graphs. */
export function PowerPanel({ startsOpen, ...props }: PowerProps & { startsOpen: boolean }) {
  const [open, setOpen] = useState(startsOpen);
  const { steps, engine, engineReason } = props.plan;
  const hits = steps.filter(({ cached }) => cached).length;
  const worked = steps.reduce((sum, { actual, cached }) => sum + (actual && !cached ? actual.milliseconds : 0), 0);
  const facts = [engine, countOf(steps.length, "step"), hits > 0 ? `${hits} from the cache` : "no cache hit", `${formatTime(worked)} of work`];
  return (
    <div role="group" aria-label="How it was computed" className="card">
      <button type="button" aria-expanded={open} onClick={() => setOpen(!open)} className="flex w-full flex-wrap items-center gap-x-2 rounded-xl px-4 py-3 text-left text-sm sm:px-6">
        <ChevronRight aria-hidden className={`text-soft size-4 transition-transform ${open ? "rotate-90" : ""}`} />
        <span className="mr-auto font-semibold">How it was computed</span> <span className="text-soft text-xs tabular-nums">{facts.join(" · ")}</span>
      </button>
      {open && (
        <div className="px-4 pb-5 sm:px-7">
          {engineReason && (
            <p className="text-soft mb-3 text-sm">
              <span className="text-ink font-medium">Why {engine}?</span> {engineReason}
            </p>
          )}
          <Suspense fallback={<Loading label="Loading the plan" className="h-[36rem]" />}>
            <PowerTabs {...props} />
          </Suspense>
        </div>
      )}
    </div>
  );
}
