import { useApolloClient, useQuery } from "@apollo/client/react";
import { useEffect, useRef, useState } from "react";
import { defer, distinct, filter, map, repeat } from "rxjs";
import { JobsDocument, JobStatesDocument } from "@/api/generated";
import { hasEnded } from "@/api/jobs";
import { messageOf } from "@/api/problem";
import { refresh } from "@/api/refresh";
import { JobView } from "@/components/job-view";
import { Failed, Loading } from "@/components/states";
import { Section } from "./section";
import { useJobsWanted } from "./show-jobs";

// The server keeps at most this many.
const allJobs = 300;
const recentJobs = 4;

/** Keeps the page in step with every job, whoever started it. */
function useJobStates() {
  const client = useApolloClient();
  useEffect(() => {
    const changes = defer(() => client.subscribe({ query: JobStatesDocument, fetchPolicy: "no-cache" }))
      .pipe(
        repeat({ delay: 3000 }),
        map(({ data }) => data?.jobUpdates),
        filter((job) => job !== undefined),
        distinct(({ id, state }) => `${id} ${state}`),
      )
      .subscribe((job) => refresh(client, "Jobs", "Selections", ...(hasEnded(job) ? ["Status", "Inventory", "FailedFiles"] : [])));
    return () => changes.unsubscribe();
  }, [client]);
}

export function Jobs() {
  const client = useApolloClient();
  const { data, error, refetch } = useQuery(JobsDocument, { variables: { first: allJobs }, fetchPolicy: "cache-and-network" });
  const [all, setAll] = useState(false);
  useJobStates();

  const section = useRef<HTMLElement>(null);
  const wanted = useJobsWanted();
  const jobs = data?.jobs;
  useEffect(() => {
    if (!wanted || !jobs?.length) return;
    section.current?.scrollIntoView({ block: "center" });
    useJobsWanted.setState(false);
  }, [wanted, jobs]);

  const shown = jobs?.filter((job, index) => all || index < recentJobs || !hasEnded(job));
  // The newest job may end before the stream of all jobs has opened.
  const ended = () => refresh(client, "Status", "Inventory", "Selections", "FailedFiles");
  return (
    <Section ref={section} title="Jobs">
      {error && <Failed onRetry={() => void refetch()}>{messageOf(error)}</Failed>}
      {!jobs && !error && <Loading label="Loading the jobs" className="h-20" />}
      {jobs?.length === 0 && <p className="text-soft text-sm">Syncs, uploads and large exports are listed here. Questions are answered while they run.</p>}
      {shown && shown.length > 0 && (
        <ul className="card divide-line divide-y">
          {shown.map((job, index) => (
            <li key={job.id} className="p-4 sm:px-6">
              <JobView job={job} onEnd={index === 0 ? ended : undefined} />
            </li>
          ))}
        </ul>
      )}
      {jobs && jobs.length !== shown?.length && (
        <button type="button" onClick={() => setAll(true)} className="button-quiet -ml-2">
          Show all {jobs.length}
        </button>
      )}
    </Section>
  );
}
