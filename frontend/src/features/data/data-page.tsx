import { useQuery } from "@apollo/client/react";
import { IntakeDocument, type StatusQuery } from "@/api/generated";
import { hasEnded } from "@/api/jobs";
import { messageOf } from "@/api/problem";
import { useIsAdministrator } from "@/api/session";
import { Failed, Loading } from "@/components/states";
import { Coverage } from "./coverage";
import { DropZone } from "./drop-zone";
import { FailedFiles } from "./failed-files";
import { CurrentJobs, EarlierJobs } from "./jobs";
import { Section } from "./section";
import { Selections } from "./selections";
import { SyncForm } from "./sync-form";
import { useJobs } from "./use-jobs";

type Status = StatusQuery["status"] | undefined;

export function DataPage({ status }: { status: Status }) {
  const jobs = useJobs();
  const isAdministrator = useIsAdministrator();
  return (
    <div className="page space-y-9">
      <h1 className="page-title mb-6">Data</h1>
      <CurrentJobs jobs={jobs.current} />
      <Coverage status={status} arriving={jobs.current.some((job) => !hasEnded(job))} />
      {isAdministrator ? <Intake status={status} /> : <p className="text-soft text-sm">Only an administrator can add data to this server.</p>}
      <EarlierJobs jobs={jobs} />
      {isAdministrator && <FailedFiles />}
    </div>
  );
}

function Intake({ status }: { status: Status }) {
  const { data, error, refetch } = useQuery(IntakeDocument);
  return (
    <>
      <Section title="Add data" aside={status?.simulated && <p className="text-caution text-sm">Real data replaces the simulated fleet.</p>}>
        {error && <Failed onRetry={() => void refetch()}>{messageOf(error)}</Failed>}
        {!data && !error && <Loading label="Loading the sources" className="h-96" />}
        {data && (
          <div className="grid gap-5 md:grid-cols-[minmax(0,3fr)_minmax(0,2fr)]">
            <SyncForm intake={data.intake} />
            <DropZone intake={data.intake} />
          </div>
        )}
      </Section>
      <Selections refreshSeconds={data?.intake.refreshSeconds} />
    </>
  );
}
