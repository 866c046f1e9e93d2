import { useApolloClient, useQuery } from "@apollo/client/react";
import { RefreshCw, Trash2 } from "lucide-react";
import { RefreshSelectionsDocument, RemoveSelectionDocument, SelectionsDocument } from "@/api/generated";
import { messageOf } from "@/api/problem";
import { refreshable } from "@/api/refresh";
import { Popover } from "@/components/popover";
import { Failed, Refusal } from "@/components/states";
import { capitalised, countOf, formatAge } from "@/lib/format";
import { useAction } from "@/lib/use-action";
import { Section } from "./section";
import { showStarted } from "./show-job";

function schedule(seconds: number | null | undefined) {
  if (seconds === undefined) return undefined;
  if (seconds === null) return <>To refresh them daily, run <code>floatchat serve --refresh daily</code></>;
  return `Each is refreshed after ${seconds % 3600 === 0 ? countOf(seconds / 3600, "hour") : countOf(Math.round(seconds / 60), "minute")}.`;
}

export function Selections({ refreshSeconds }: { refreshSeconds: number | null | undefined }) {
  const client = useApolloClient();
  const { data, error, refetch } = useQuery(SelectionsDocument, refreshable);
  const { failure, attempt } = useAction();
  const update = (id: string) =>
    attempt(async () => showStarted(client, (await client.mutate({ mutation: RefreshSelectionsDocument, variables: { ids: [id] }, fetchPolicy: "no-cache" })).data?.refreshSelections));
  const remove = (id: string, keepData: boolean) =>
    attempt(async () => showStarted(client, (await client.mutate({ mutation: RemoveSelectionDocument, variables: { id, keepData }, fetchPolicy: "no-cache" })).data?.removeSelection));

  if (!error && !data?.selections.length) return null;
  return (
    <Section title="Selections" aside={<p className="text-soft text-xs">{schedule(refreshSeconds)}</p>}>
      {error && <Failed onRetry={() => void refetch()}>{messageOf(error)}</Failed>}
      <Refusal text={failure} />
      <ul className="card divide-line divide-y text-sm empty:hidden">
        {data?.selections.map(({ id, selection: { description }, source, profiles, syncedAt }) => (
          <li key={id} className="flex flex-wrap items-center gap-x-1 px-4 py-3 sm:px-6">
            <p className="min-w-56 flex-1 wrap-anywhere">
              <span className="block font-medium">{capitalised(description)}</span>{" "}
              <span className="text-soft">
                {countOf(profiles, "profile")} from {source}, {syncedAt ? `synced ${formatAge(syncedAt)}` : "never synced in full"}
              </span>
            </p>
            <button type="button" aria-label={`Refresh: ${description}`} onClick={() => update(id)} className="button-quiet max-sm:-ml-2">
              <RefreshCw aria-hidden />
              Refresh
            </button>
            <Popover
              label="Remove the selection"
              className="flex w-80 flex-col gap-2"
              trigger={
                <button type="button" aria-label={`Remove: ${description}`} className="button-quiet -mr-2">
                  <Trash2 aria-hidden />
                  Remove
                </button>
              }
            >
              {(close) => (
                <>
                  <p className="text-soft">It is no longer kept current. Profiles that another selection or your own files hold always stay.</p>
                  <button type="button" onClick={() => (close(), remove(id, true))} className="button">
                    Remove it, and keep its profiles
                  </button>
                  <button type="button" onClick={() => (close(), remove(id, false))} className="button text-failure">
                    Remove it with its profiles
                  </button>
                </>
              )}
            </Popover>
          </li>
        ))}
      </ul>
    </Section>
  );
}
