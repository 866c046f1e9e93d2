import { useApolloClient } from "@apollo/client/react";
import { StartSyncDocument } from "@/api/generated";
import { useIsAdministrator } from "@/api/session";
import { useAction } from "@/lib/use-action";
import { showStarted } from "./show-job";

const selection = { region: "Arabian Sea", since: "2024-01-01" };

/** From nothing to real data in one click. */
export function QuickStart({ className }: { className: string }) {
  const client = useApolloClient();
  const { busy, failure, attempt } = useAction();
  const mayAdd = useIsAdministrator();
  if (!mayAdd) return null;
  const start = async () => showStarted(client, (await client.mutate({ mutation: StartSyncDocument, variables: { selection }, fetchPolicy: "no-cache" })).data?.startSync);
  return (
    <>
      <button type="button" aria-busy={busy} onClick={() => attempt(start)} className={className}>
        Fetch the real Arabian Sea since 2024
      </button>
      {failure && (
        <span role="alert" className="text-failure block text-sm">
          {failure}
        </span>
      )}
    </>
  );
}
