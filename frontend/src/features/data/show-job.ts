import type { ApolloClient } from "@apollo/client";
import { create } from "zustand";
import type { StartedJobFragment } from "@/api/generated";
import { jobRefusal } from "@/api/jobs";
import { refresh } from "@/api/refresh";
import { navigate } from "@/lib/routes";

/** The jobs that stay at the top of the Data page after they end, since the user started them or saw them run. */
export const useWatchedJobs = create<{ ids: readonly string[] }>(() => ({ ids: [] }));

export function showJob(client: ApolloClient, id: string): void {
  useWatchedJobs.setState({ ids: [id] });
  navigate({ page: "data" });
  // The button that was pressed may go, and the keyboard carries on from the job.
  document.querySelector("main")?.focus({ preventScroll: true });
  scrollTo(0, 0);
  refresh(client, "Jobs");
}

/** Leads to the job that a mutation started, or else gives its refusal. */
export function showStarted(client: ApolloClient, payload: StartedJobFragment | undefined): string | undefined {
  if (payload?.job) showJob(client, payload.job.id);
  return jobRefusal(payload);
}
