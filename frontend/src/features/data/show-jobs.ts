import type { ApolloClient } from "@apollo/client";
import { create } from "zustand";
import type { StartedJobFragment } from "@/api/generated";
import { jobRefusal } from "@/api/jobs";
import { refresh } from "@/api/refresh";
import { navigate } from "@/lib/routes";

/** True while the list of jobs has yet to scroll into view. */
export const useJobsWanted = create(() => false);

export function showJobs(client: ApolloClient): void {
  navigate({ page: "data" });
  refresh(client, "Jobs");
  useJobsWanted.setState(true);
}

/** Leads to the job that a mutation started, or else gives its refusal. */
export function showStarted(client: ApolloClient, payload: StartedJobFragment | undefined): string | undefined {
  if (payload?.job) showJobs(client);
  return jobRefusal(payload);
}
