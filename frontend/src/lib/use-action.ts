import { useState } from "react";
import { messageOf } from "@/api/problem";

interface Action {
  busy: boolean;
  failure: string | undefined;
  /** Runs work that resolves to a refusal, or to nothing when it is done. */
  attempt: (work: () => Promise<string | undefined>) => void;
}

export function useAction(): Action {
  const [state, setState] = useState<{ busy: boolean; failure?: string }>({ busy: false });
  const attempt: Action["attempt"] = (work) => {
    if (state.busy) return;
    setState({ busy: true });
    void work()
      .catch(messageOf)
      .then((failure) => setState({ busy: false, failure }));
  };
  return { busy: state.busy, failure: state.failure, attempt };
}
