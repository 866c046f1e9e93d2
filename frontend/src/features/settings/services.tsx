import { useQuery } from "@apollo/client/react";
import { type PartState, PartsDocument } from "@/api/generated";
import { messageOf } from "@/api/problem";
import { SettingsSection } from "@/components/settings-section";
import { Failed, Loading } from "@/components/states";
import { capitalised } from "@/lib/format";

const states: Record<PartState, { word: string; className: string }> = {
  ON: { word: "On", className: "text-accent" },
  OFF: { word: "Off", className: "text-soft" },
  DOWN: { word: "Down", className: "text-failure" },
};

export function Services() {
  // Another query of the status would replace this one in the cache, since it has no ID.
  const { data, error, refetch } = useQuery(PartsDocument, { fetchPolicy: "no-cache" });
  return (
    <SettingsSection title="Services" purpose="What this server works with. Only the store is needed: the rest goes on without any other.">
      {error && <Failed onRetry={() => void refetch()}>{messageOf(error)}</Failed>}
      {!data && !error && <Loading label="Loading the services" className="h-48" />}
      {data && (
        <dl className="card divide-line divide-y text-sm">
          {data.status.parts.map(({ name, state, detail }) => (
            <div key={name} className="grid gap-x-3 px-4 py-2.5 sm:grid-cols-[9rem_minmax(0,1fr)]">
              <dt className="font-medium">{capitalised(name)}</dt>
              <dd className="wrap-anywhere">
                <span className={`mr-1.5 font-semibold ${states[state].className}`}>{states[state].word}</span> <span className="text-soft">{detail}</span>
              </dd>
            </div>
          ))}
        </dl>
      )}
    </SettingsSection>
  );
}
