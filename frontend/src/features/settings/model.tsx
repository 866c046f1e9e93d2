import { useQuery } from "@apollo/client/react";
import { KeyRound } from "lucide-react";
import { useEffect, useState } from "react";
import { ModelProvidersDocument } from "@/api/generated";
import { removeModel, type SavedModel, savedModel } from "@/api/model-choice";
import { messageOf } from "@/api/problem";
import { useIsGuest } from "@/api/session";
import { SettingsSection } from "@/components/settings-section";
import { Failed, Loading } from "@/components/states";
import { ModelForm, providerNames } from "./model-form";

export function Model() {
  const { data, error, refetch } = useQuery(ModelProvidersDocument, { fetchPolicy: "cache-and-network" });
  const [stored, setStored] = useState<{ saved?: SavedModel }>();
  const reload = () => savedModel().then((saved) => setStored({ saved }));
  useEffect(() => void reload(), []);
  const saved = stored?.saved;
  const isGuest = useIsGuest();
  const serverDefault = data?.modelProviders.find((one) => one.default && !isGuest);

  return (
    <SettingsSection title="Language model" purpose="Optional. It reads words that FloatChat does not know, and writes explanations from passages of the documents. It never sees the measurements.">
      {error && <Failed onRetry={() => void refetch()}>{messageOf(error)}</Failed>}
      {(!stored || (!data && !error)) && <Loading label="Loading the providers" className="h-48" />}
      {saved && (
        <div className="card flex flex-wrap items-center gap-3 p-4 text-sm">
          <KeyRound aria-hidden className="text-accent size-5" />
          <p role="status" className="min-w-40 flex-1 wrap-anywhere">
            <span className="block font-medium">{[providerNames[saved.provider], saved.model].filter(Boolean).join(", ")}</span>{" "}
            <span className="text-soft">{saved.sealed ? "Your key was accepted, and is stored encrypted in this browser." : "No key of yours is stored."}</span>
          </p>
          <button type="button" onClick={() => void removeModel().then(reload)} className="button">
            {saved.sealed ? "Remove the key" : "Remove"}
          </button>
        </div>
      )}
      {stored && !saved && data && (
        <>
          <p className="text-sm">{serverDefault ? `The server’s own choice is in use: ${providerNames[serverDefault.provider]}.` : "No model is in use."}</p>
          <ModelForm providers={data.modelProviders} onSaved={reload} />
        </>
      )}
      <div className="text-soft space-y-1.5 text-sm">
        <h3 className="text-ink font-medium">What the encryption protects against</h3>
        <p>
          Your key is kept in this browser under AES-256-GCM, with a WebCrypto key that no script can export. That keeps it out of a casual look at the
          browser’s storage, and out of an export of it.
        </p>
        <p>
          It does not stop someone who can use this browser or copy its profile folder, nor malware, an extension or a script that runs in this page. The
          key goes to this FloatChat server with each question that you type, and from there to your provider alone. The server never stores or logs it.
        </p>
      </div>
    </SettingsSection>
  );
}
