import { useApolloClient } from "@apollo/client/react";
import { stripTypename } from "@apollo/client/utilities";
import { CloudDownload } from "lucide-react";
import { useRef, useState } from "react";
import { type AnswerFragment, type JobFragment, StartSyncDocument } from "@/api/generated";
import { jobRefusal } from "@/api/jobs";
import { refresh } from "@/api/refresh";
import { JobView } from "@/components/job-view";
import { Refusal } from "@/components/states";
import { countOf } from "@/lib/format";
import { useAction } from "@/lib/use-action";

interface Props {
  fetchable: NonNullable<AnswerFragment["fetchable"]>;
  /** Called once every sync has completed. */
  onFetched: () => void;
}

/** Offers the profiles that an empty or thin answer lacks. */
export function FetchOffer({ fetchable: { profiles, selections }, onFetched }: Props) {
  const client = useApolloClient();
  const [jobs, setJobs] = useState<JobFragment[]>([]);
  const [canRetry, setCanRetry] = useState(false);
  const completed = useRef(new Set<string>());
  const { busy, failure, attempt } = useAction();

  async function start() {
    // Two selections that are the same give one job.
    const started = new Map<string, JobFragment>();
    for (const { region, box, since, until, floats, biogeochemical, everything } of selections) {
      const selection = { region, box: stripTypename(box), since, until, floats, biogeochemical, everything };
      const payload = (await client.mutate({ mutation: StartSyncDocument, variables: { selection }, fetchPolicy: "no-cache" })).data?.startSync;
      if (!payload?.job) return jobRefusal(payload);
      started.set(payload.job.id, payload.job);
    }
    completed.current.clear();
    setCanRetry(false);
    setJobs([...started.values()]);
    return undefined;
  }

  function ended({ id, state }: JobFragment) {
    refresh(client, "Status");
    if (state !== "COMPLETED") return setCanRetry(true);
    if (!completed.current.has(id) && completed.current.add(id).size === jobs.length) onFetched();
  }

  return (
    <div role="group" aria-label="More data" className="bg-page max-w-3xl space-y-3 rounded-lg p-4">
      {(jobs.length === 0 || canRetry) && (
        <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
          <button type="button" aria-busy={busy} onClick={() => attempt(start)} className="button-primary">
            <CloudDownload aria-hidden />
            Fetch {countOf(profiles, "profile")} and ask again
          </button>
          <p className="text-soft min-w-48 flex-1 text-sm wrap-anywhere">This syncs {selections.map(({ description }) => description).join(", and ")}.</p>
        </div>
      )}
      <Refusal text={failure} />
      {jobs.map((job) => (
        <JobView key={job.id} job={job} onEnd={ended} />
      ))}
    </div>
  );
}
