import { useApolloClient, useQuery } from "@apollo/client/react";
import { useState } from "react";
import { type PreferencesFragment, type Quality, SavedPreferencesDocument, SetPreferencesDocument } from "@/api/generated";
import { messageOf, refusalOf } from "@/api/problem";
import { Field } from "@/components/field";
import { SettingsSection } from "@/components/settings-section";
import { Failed, Loading, Refusal } from "@/components/states";
import { useAction } from "@/lib/use-action";

export function Preferences() {
  const { data, error, refetch } = useQuery(SavedPreferencesDocument, { fetchPolicy: "no-cache" });
  return (
    <SettingsSection title="Preferences" purpose="They fill the gaps in a question. An answer says which it used.">
      {data && <PreferencesForm saved={data.preferences} />}
      {error && <Failed onRetry={() => void refetch()}>{messageOf(error)}</Failed>}
      {!data && !error && <Loading label="Loading the preferences" className="h-80" />}
    </SettingsSection>
  );
}

const items = (text: string, separator: RegExp) => text.split(separator).map((item) => item.trim()).filter(Boolean);

function PreferencesForm({ saved }: { saved: PreferencesFragment }) {
  const client = useApolloClient();
  const [form, setForm] = useState({ quality: saved.quality ?? "", period: saved.period ?? "", regions: saved.regions.join("\n"), floats: saved.excludeFloats.join(", ") });
  const [stored, setStored] = useState<typeof form>();
  const { busy, failure, attempt } = useAction();
  const bound = (name: keyof typeof form) => ({ value: form[name], onChange: (event: { target: { value: string } }) => setForm({ ...form, [name]: event.target.value }) });

  async function save() {
    const input = {
      quality: (form.quality as Quality | "") || null,
      period: form.period.trim() || null,
      // A comma does not part places, since a position has one.
      regions: items(form.regions, /[\n;]/),
      excludeFloats: items(form.floats, /[\s,;]/),
    };
    const { data } = await client.mutate({ mutation: SetPreferencesDocument, variables: { input } });
    const refusal = refusalOf(data?.setPreferences.userErrors);
    if (!refusal) setStored(form);
    return refusal;
  }

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        attempt(save);
      }}
      className="space-y-4"
    >
      <div className="grid gap-4 sm:grid-cols-2">
        <Field label="Quality">
          {(control) => (
            <select {...control} {...bound("quality")}>
              <option value="">No preference</option>
              <option value="STANDARD">Standard</option>
              <option value="RESEARCH">Research: delayed mode alone</option>
              <option value="ALL">All values, bad ones too</option>
            </select>
          )}
        </Field>
        <Field label="Period" hint="Such as the last 5 years, or since 2020">
          {(control) => <input {...control} {...bound("period")} />}
        </Field>
      </div>
      <Field label="Places" hint="One on each line, such as Arabian Sea or near Goa. Several are compared.">
        {(control) => <textarea {...control} {...bound("regions")} rows={2} className="field block w-full py-2" />}
      </Field>
      <Field label="Floats to leave out" hint="WMO numbers">
        {(control) => <input {...control} {...bound("floats")} />}
      </Field>
      <Refusal text={failure} />
      <div className="flex items-center gap-3">
        <button aria-busy={busy} className="button-primary">
          Save preferences
        </button>
        <p role="status" className="text-soft text-sm">
          {stored === form && "Saved."}
        </p>
      </div>
    </form>
  );
}
