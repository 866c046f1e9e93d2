import { useApolloClient } from "@apollo/client/react";
import { CircleAlert, CircleCheck, CircleDashed, CircleSlash, Download, TriangleAlert } from "lucide-react";
import { useEffect, useEffectEvent } from "react";
import { CancelJobDocument, type FileNoteFragment, type JobFragment, type JobKind } from "@/api/generated";
import { hasEnded, jobRefusal, useJob } from "@/api/jobs";
import { capitalised, countOf, formatAge, formatBytes, formatCount, spoken } from "@/lib/format";
import { useAction } from "@/lib/use-action";
import { FileNotes } from "./file-notes";
import { ProgressBar } from "./progress-bar";
import { Refusal } from "./states";

const nouns: Partial<Record<JobKind, string>> = { REMOVE: "Removal", PULL: "Download", EMBED: "Embedding", SIMULATE: "Simulation" };

function changesOf({ changes }: JobFragment): string {
  if (!changes) return "";
  const counts = (["new", "updated", "unchanged", "removed"] as const).filter((kind) => changes[kind] > 0).map((kind) => `${formatCount(changes[kind])} ${kind}`);
  return (counts.length > 0 ? `Profiles: ${counts.join(", ")}.` : "No profile changed.") + (changes.removedSimulated ? " Real data has replaced the simulated fleet." : "");
}

function progressText({ stage, done, total, unit, bytes }: JobFragment["progress"]): string {
  const count = `${formatCount(done)}${total > 0 ? ` of ${formatCount(total)}` : ""}`;
  const figures = [unit && (stage?.endsWith(unit) ? count : `${count} ${unit}`), bytes > 0 && formatBytes(bytes)].filter(Boolean).join(", ");
  return capitalised(stage ?? "starting") + (figures ? `: ${figures}` : "…");
}

function standing(job: JobFragment): string {
  switch (job.state) {
    case "QUEUED":
      return "Waiting for an earlier job.";
    case "PAUSED":
      return "Paused until a server takes it up.";
    case "RUNNING":
      return progressText(job.progress);
    case "COMPLETED":
      return `${job.failedFiles > 0 ? "Ended with failures" : "Completed"}. ${changesOf(job)}`;
    case "CANCELLED":
      return `Cancelled. ${changesOf(job)}`;
    case "FAILED":
      return [job.error?.message ?? "Failed.", ...(job.error?.suggestions ?? [])].join(" ");
  }
}

function Mark({ job: { state, failedFiles } }: { job: JobFragment }) {
  const size = "mt-0.5 size-4 shrink-0";
  if (state === "FAILED") return <CircleAlert aria-hidden className={`text-failure ${size}`} />;
  if (state === "CANCELLED") return <CircleSlash aria-hidden className={`text-soft ${size}`} />;
  if (state !== "COMPLETED") return <CircleDashed aria-hidden className={`text-accent ${size}`} />;
  return failedFiles > 0 ? <TriangleAlert aria-hidden className={`text-caution ${size}`} /> : <CircleCheck aria-hidden className={`text-accent ${size}`} />;
}

function Notes({ summary, notes, alarming }: { summary: string; notes: readonly FileNoteFragment[]; alarming?: boolean }) {
  if (notes.length === 0) return null;
  return (
    <details open={alarming && notes.length <= 3}>
      <summary className={`w-fit py-0.5 ${alarming ? "text-caution" : "text-soft"}`}>{summary}</summary>
      <div className="mt-1 pl-4">
        <FileNotes notes={notes} />
      </div>
    </details>
  );
}

/** A job, live until it ends. `onEnd` is told of its last state, at once if it has ended already. */
export function JobView({ job: known, onEnd }: { job: JobFragment; onEnd?: (job: JobFragment) => void }) {
  const client = useApolloClient();
  const job = useJob(known);
  const { id, progress, changes, file } = job;
  const title = `${nouns[job.kind] ?? capitalised(spoken(job.kind))}: ${job.title}`;
  const ended = hasEnded(job);
  const { busy, failure, attempt } = useAction();
  const tell = useEffectEvent(() => onEnd?.(job));
  useEffect(() => {
    if (ended) tell();
  }, [ended, id]);
  const cancel = async () => jobRefusal((await client.mutate({ mutation: CancelJobDocument, variables: { id }, fetchPolicy: "no-cache" })).data?.cancelJob);

  return (
    <div role="group" aria-label={title} className="flex gap-2.5 text-sm">
      <Mark job={job} />
      <div className="min-w-0 flex-1 space-y-1.5 wrap-anywhere">
        <div className="flex items-start justify-between gap-3">
          <p className="font-medium">{title}</p>
          {ended ? (
            <time dateTime={job.createdAt} className="text-soft shrink-0 text-xs leading-5">
              {formatAge(job.createdAt)}
            </time>
          ) : (
            <button type="button" onClick={() => attempt(cancel)} className="button-quiet -my-2 -mr-2">
              {busy ? "Cancelling…" : "Cancel"}
            </button>
          )}
        </div>
        {job.state === "RUNNING" && <ProgressBar label={title} share={progress.total > 0 ? progress.done / progress.total : undefined} />}
        <p aria-live={ended ? "polite" : "off"} className={`tabular-nums ${job.state === "FAILED" ? "text-failure" : "text-soft"}`}>
          {standing(job)}
        </p>
        <Refusal text={failure} />
        {job.plans.flatMap(({ warnings }) => warnings).map((warning, index) => (
          <p key={index} className="text-caution">
            {warning}
          </p>
        ))}
        <Notes alarming summary={`${countOf(job.failedFiles, "file")} failed`} notes={job.failures} />
        {changes && <Notes summary={`${countOf(changes.skippedFiles, "file")} skipped`} notes={changes.skipped} />}
        {changes && <Notes summary={countOf(changes.notes.length, "note")} notes={changes.notes} />}
        {file && (
          <a href={file.url} download={file.name} className="button max-w-full">
            <Download aria-hidden />
            Save the file ({formatBytes(file.bytes)})
          </a>
        )}
      </div>
    </div>
  );
}
