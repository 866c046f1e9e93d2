import { Composer } from "@/features/chat/composer";
import { Starters } from "@/features/chat/starters";
import { QuickStart } from "@/features/data/quick-start";
import { Intro } from "@/features/intro/intro";
import { EmptyStore } from "@/features/status/empty-store";
import { Holdings } from "@/features/status/holdings";
import type { Status } from "@/features/status/use-status";

export function Welcome({ status }: { status: Status | undefined }) {
  const empty = status?.profiles === 0;
  return (
    <div className="mx-auto w-full max-w-3xl space-y-6 px-4 pt-4 pb-12 sm:px-8 sm:pt-[7vh]">
      <Intro />
      <div>
        <h1 className="font-serif text-5xl tracking-tight sm:text-6xl">Ask the ocean.</h1>
        <p className="text-soft mt-2 text-lg">Answers from Argo floats: the number, the plot, and how it was computed.</p>
      </div>
      <div>
        <Composer placeholder="A sea, a depth, a season…" />
        <p className="text-soft mt-2.5 min-h-4 px-1 text-xs">{status && !empty && <Holdings status={status} />}</p>
      </div>
      {/* The key fetches new starters when real data replaces the simulated fleet. */}
      {empty ? <EmptyStore quickStart={<QuickStart className="button-primary" />} /> : <Starters key={String(status?.simulated ?? false)} />}
    </div>
  );
}
