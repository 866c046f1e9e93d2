import { useApolloClient } from "@apollo/client/react";
import { useState } from "react";
import { type ModelProvider, type ModelProvidersQuery, ValidateModelDocument } from "@/api/generated";
import { canSealKeys, saveModel } from "@/api/model-choice";
import { refusalOf } from "@/api/problem";
import { Field } from "@/components/field";
import { Refusal } from "@/components/states";
import { useAction } from "@/lib/use-action";

export const providerNames: Record<ModelProvider, string> = {
  GEMINI: "Google Gemini",
  OPENAI: "OpenAI",
  ANTHROPIC: "Anthropic",
  COMPATIBLE: "The operator’s model server",
  NONE: "No model",
};

interface Props {
  providers: ModelProvidersQuery["modelProviders"];
  onSaved: () => Promise<void>;
}

export function ModelForm({ providers, onSaved }: Props) {
  const client = useApolloClient();
  const offered = providers.filter(({ available }) => available);
  const [provider, setProvider] = useState(offered[0]?.provider ?? "NONE");
  const [model, setModel] = useState("");
  const [apiKey, setApiKey] = useState("");
  const { busy, failure, attempt } = useAction();
  const chosen = offered.find((one) => one.provider === provider);

  async function save() {
    const input = chosen ? { provider, model: model.trim() || undefined, apiKey: apiKey.trim() || undefined } : { provider };
    if (chosen) {
      // Without no-cache, Apollo would keep the key among its cache's field names.
      const reply = (await client.mutate({ mutation: ValidateModelDocument, variables: { input }, fetchPolicy: "no-cache" })).data?.validateModel;
      if (!reply?.valid) return `${refusalOf(reply?.userErrors) ?? "The provider did not accept it."} Nothing was saved.`;
    }
    return saveModel(provider, input.model, input.apiKey).then(
      () => onSaved().then(() => undefined),
      () => "This browser does not let the page store anything.",
    );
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
        <Field label="Provider">
          {(control) => (
            <select {...control} value={provider} onChange={(event) => setProvider(event.target.value as ModelProvider)}>
              {[...offered.map((one) => one.provider), "NONE" as const].map((value) => (
                <option key={value} value={value}>
                  {providerNames[value]}
                </option>
              ))}
            </select>
          )}
        </Field>
        {chosen && (
          <Field label="Model">
            {(control) => <input {...control} value={model} placeholder={chosen.model ?? ""} spellCheck={false} onChange={(event) => setModel(event.target.value)} />}
          </Field>
        )}
      </div>
      {chosen && (
        <Field label="API key" hint={!canSealKeys() ? "A key can be stored only on localhost or over HTTPS." : chosen.ready ? "Leave it empty to use the server’s." : undefined}>
          {(control) => (
            <input {...control} type="password" autoComplete="off" disabled={!canSealKeys()} required={!chosen.ready} value={apiKey} onChange={(event) => setApiKey(event.target.value)} />
          )}
        </Field>
      )}
      <Refusal text={failure} />
      <button aria-busy={busy} className="button-primary">
        {busy ? "Checking…" : chosen ? "Check and save" : "Save"}
      </button>
    </form>
  );
}
