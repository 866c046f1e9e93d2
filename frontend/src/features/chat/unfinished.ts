import { create } from "zustand";
import { createJSONStorage, persist } from "zustand/middleware";
import type { Question } from "@/api/question";

interface Unfinished {
  conversation: string;
  runId: string;
  asked: Question;
}

/** The runs that this tab is waiting for, kept so that a reload can take them up again. */
const store = create(persist<{ runs: readonly Unfinished[] }>(() => ({ runs: [] }), { name: "floatchat.runs", storage: createJSONStorage(() => sessionStorage) }));

export const unfinishedIn = (conversation: string) => store.getState().runs.find((run) => run.conversation === conversation);

/** A conversation has one run at a time. Null says that it has none. */
export function setUnfinished(conversation: string, run: Omit<Unfinished, "conversation"> | null): void {
  store.setState(({ runs }) => ({ runs: [...runs.filter((one) => one.conversation !== conversation), ...(run ? [{ conversation, ...run }] : [])] }));
}
