import { useApolloClient, useQuery } from "@apollo/client/react";
import { EmbedDocumentsDocument, KnowledgeDocument, PullModelDocument } from "@/api/generated";
import { hasEnded, jobRefusal } from "@/api/jobs";
import { messageOf } from "@/api/problem";
import { useIsAdministrator } from "@/api/session";
import { JobView } from "@/components/job-view";
import { SettingsSection } from "@/components/settings-section";
import { Failed, Loading, Refusal } from "@/components/states";
import { countOf, formatCount } from "@/lib/format";
import { useAction } from "@/lib/use-action";

export function SentenceModel() {
  const client = useApolloClient();
  const { data, error, refetch } = useQuery(KnowledgeDocument, { fetchPolicy: "cache-and-network" });
  const { failure, attempt } = useAction();
  const start = (mutation: typeof PullModelDocument) =>
    attempt(async () => {
      const { data } = await client.mutate({ mutation, fetchPolicy: "no-cache" });
      await refetch();
      return jobRefusal(data?.started);
    });

  const job = data?.jobs[0];
  const mayStart = useIsAdministrator() && (!job || hasEnded(job));
  const { embeddings, collections = [], unembedded = 0 } = data?.knowledge ?? {};
  return (
    <SettingsSection title="Search by meaning" purpose="A sentence model on the server finds passages in other words and other languages.">
      {error && <Failed onRetry={() => void refetch()}>{messageOf(error)}</Failed>}
      {!data && !error && <Loading label="Loading the sentence model’s status" className="h-20" />}
      {embeddings && (
        <div className="space-y-1.5 text-sm wrap-anywhere">
          <p>{embeddings.available ? `It is on, with ${embeddings.model}.` : embeddings.note}</p>
          <p className="text-soft">
            Documents: {collections.map(({ name, documents }) => `${name} ${formatCount(documents)}`).join(", ")}. Add your own with <code>floatchat docs ingest</code>.
          </p>
        </div>
      )}
      {job && job.state !== "COMPLETED" && (
        <div className="card p-4">
          <JobView job={job} onEnd={() => void refetch()} />
        </div>
      )}
      {mayStart && embeddings?.source === "HUGGING_FACE" && !embeddings.available && (
        <button type="button" onClick={() => start(PullModelDocument)} className="button">
          Fetch the model from Hugging Face
        </button>
      )}
      {mayStart && unembedded > 0 && (
        <button type="button" onClick={() => start(EmbedDocumentsDocument)} className="button">
          Embed {countOf(unembedded, "new text")}
        </button>
      )}
      <Refusal text={failure} />
    </SettingsSection>
  );
}
