import type { Question } from "@/api/question";
import { QuestionButtons } from "@/components/question-buttons";
import { Composer } from "@/features/chat/composer";
import { starters } from "@/features/chat/starters";
import { EmptyStore } from "@/features/status/empty-store";
import { Holdings } from "@/features/status/holdings";
import type { Status } from "@/features/status/use-status";
import { Dive } from "./dive";

export function Welcome({ status, onAsk }: { status: Status | undefined; onAsk: (question: Question) => void }) {
  const empty = status?.profiles === 0;
  return (
    <div className="mx-auto my-auto w-full max-w-2xl space-y-7 pt-6 pb-16 sm:pb-28">
      <Dive />
      <div>
        <h2 className="font-serif text-5xl tracking-tight sm:text-6xl">Ask the ocean.</h2>
        <p className="text-soft mt-3 text-lg">Answers from Argo floats: the number, the plot, and how it was computed.</p>
      </div>
      <div>
        <Composer placeholder="A sea, a depth, a season…" onAsk={onAsk} />
        <p className="text-soft mt-2.5 min-h-4 px-1 text-xs">{status && !empty && <Holdings status={status} />}</p>
      </div>
      {empty ? <EmptyStore /> : <QuestionButtons label="Try" inColumns options={starters} onPick={onAsk} />}
    </div>
  );
}
