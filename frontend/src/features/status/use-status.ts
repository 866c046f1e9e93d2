import { useQuery } from "@apollo/client/react";
import { StatusDocument, type StatusQuery } from "@/api/generated";
import { messageOf } from "@/api/problem";
import { refreshable } from "@/api/refresh";

export type Status = StatusQuery["status"];

// An ingest can fill the store, or replace the simulated fleet, while the page is open.
const pollInterval = 10_000;

export function useStatus(): { status: Status | undefined; problem: string | undefined } {
  const { data, error } = useQuery(StatusDocument, {
    ...refreshable,
    pollInterval,
    skipPollAttempt: () => document.hidden,
    notifyOnNetworkStatusChange: false,
  });
  return { status: data?.status, problem: error && messageOf(error) };
}
