import { useApolloClient } from "@apollo/client/react";
import { useState } from "react";
import type { JobFragment } from "@/api/generated";
import { messageOf } from "@/api/problem";
import { refresh } from "@/api/refresh";
import { JobView } from "@/components/job-view";
import { Failed } from "@/components/states";
import { hrefOf } from "@/lib/routes";
import { Section } from "./section";
import { changedByJobs, type Jobs } from "./use-jobs";

function JobList({ jobs, onEnd }: { jobs: JobFragment[]; onEnd?: () => void }) {
  return (
    <ul className="divide-line divide-y">
      {jobs.map((job) => (
        <li key={job.id} className="p-4 sm:px-7">
          <JobView job={job} onEnd={onEnd} />
        </li>
      ))}
    </ul>
  );
}

export function CurrentJobs({ jobs }: { jobs: JobFragment[] }) {
  const client = useApolloClient();
  if (jobs.length === 0) return null;
  return (
    <section aria-label="Current jobs" className="card border-accent/50">
      {/* A job may end before the stream of all jobs has opened. */}
      <JobList jobs={jobs} onEnd={() => refresh(client, "Jobs", ...changedByJobs)} />
      {jobs.some(({ changes }) => changes && changes.new > 0) && (
        <a href={hrefOf({ page: "chat" })} className="button-primary mx-4 mb-4 sm:mx-7">
          Ask a question
        </a>
      )}
    </section>
  );
}

const recentJobs = 4;

export function EarlierJobs({ jobs: { earlier = [], error, retry } }: { jobs: Jobs }) {
  const [all, setAll] = useState(false);
  if (!error && earlier.length === 0) return null;
  return (
    <Section title="Earlier jobs">
      {error !== undefined && <Failed onRetry={retry}>{messageOf(error)}</Failed>}
      <div className="card empty:hidden">{earlier.length > 0 && <JobList jobs={all ? earlier : earlier.slice(0, recentJobs)} />}</div>
      {!all && earlier.length > recentJobs && (
        <button type="button" onClick={() => setAll(true)} className="button-quiet -ml-2">
          Show all {earlier.length}
        </button>
      )}
    </Section>
  );
}
