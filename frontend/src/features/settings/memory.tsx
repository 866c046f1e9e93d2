import { useApolloClient, useQuery } from "@apollo/client/react";
import { useState } from "react";
import { ClearMemoryDocument, type ClearMemoryMutationVariables, MemoriesDocument } from "@/api/generated";
import { messageOf, refusalOf } from "@/api/problem";
import { SettingsSection } from "@/components/settings-section";
import { Empty, Failed, Loading, Refusal } from "@/components/states";
import { countOf } from "@/lib/format";
import { useAction } from "@/lib/use-action";

const pageSize = 20;

export function Memory() {
  const client = useApolloClient();
  const [skip, setSkip] = useState(0);
  const [confirming, setConfirming] = useState(false);
  const { data, error, refetch } = useQuery(MemoriesDocument, { variables: { skip }, fetchPolicy: "cache-and-network" });
  const { failure, attempt } = useAction();
  const memories = data?.memories;

  const forget = (variables: ClearMemoryMutationVariables) =>
    attempt(async () => {
      const { data } = await client.mutate({ mutation: ClearMemoryDocument, variables });
      setConfirming(false);
      if (skip > 0 && (!variables.key || memories?.length === 1)) setSkip(0);
      else await refetch();
      return refusalOf(data?.clearMemory.userErrors);
    });

  return (
    <SettingsSection title="Memory" purpose="The meanings that you picked, and the changes that found better data.">
      {error && <Failed onRetry={() => void refetch()}>{messageOf(error)}</Failed>}
      {!memories && !error && <Loading label="Loading the memory" className="h-28" />}
      {memories?.length === 0 && <Empty title={skip > 0 ? "There is no more" : "Nothing has been learnt yet"} />}
      {memories && memories.length > 0 && (
        <ul className="card divide-line divide-y text-sm">
          {memories.map(({ kind, key, summary, uses }) => (
            <li key={kind + key} className="flex items-center gap-3 py-2.5 pr-2 pl-4">
              <p className="min-w-0 flex-1 wrap-anywhere">
                <q className="block font-medium">{key}</q>
                {summary} {uses > 0 && <span className="text-soft text-xs whitespace-nowrap">Used {countOf(uses, "time")}</span>}
              </p>
              <button type="button" aria-label={`Forget: ${summary}`} onClick={() => forget({ kind, key })} className="button-quiet">
                Forget
              </button>
            </li>
          ))}
        </ul>
      )}
      <Refusal text={failure} />
      <div className="flex gap-2 empty:hidden">
        {skip > 0 && (
          <button type="button" onClick={() => setSkip(skip - pageSize)} className="button">
            Previous
          </button>
        )}
        {memories?.length === pageSize && (
          <button type="button" onClick={() => setSkip(skip + pageSize)} className="button">
            Next
          </button>
        )}
        {memories && memories.length > 0 && (
          <button type="button" onClick={() => (confirming ? forget({}) : setConfirming(true))} className={`button ${confirming ? "border-failure text-failure" : ""}`}>
            {confirming ? "Forget it all for good" : "Forget everything"}
          </button>
        )}
      </div>
    </SettingsSection>
  );
}
