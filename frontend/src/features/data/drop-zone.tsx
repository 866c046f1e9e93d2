import { useApolloClient } from "@apollo/client/react";
import { FileUp } from "lucide-react";
import { useEffect, useEffectEvent, useState } from "react";
import { create } from "zustand";
import type { IntakeQuery } from "@/api/generated";
import { ProgressBar } from "@/components/progress-bar";
import { Refusal } from "@/components/states";
import { countOf, formatBytes } from "@/lib/format";
import { parseRoute } from "@/lib/routes";
import { showJob } from "./show-job";
import { upload } from "./upload";

interface Transfer {
  sending?: { what: string; share: number; stop: AbortController };
  refusal?: string;
}

/** Outside React, since files go on being sent while another page is shown. */
const useTransfer = create<Transfer>(() => ({}));
const setSending = (sending: Transfer["sending"]) => useTransfer.setState({ sending });
const setRefusal = (refusal: Transfer["refusal"]) => useTransfer.setState({ refusal });

export function DropZone({ intake: { uploadUrl, maxUploadFiles, maxUploadBytes } }: { intake: IntakeQuery["intake"] }) {
  const client = useApolloClient();
  const [over, setOver] = useState(false);
  const { sending, refusal } = useTransfer();
  const limits = `${countOf(maxUploadFiles, "file")} and ${formatBytes(maxUploadBytes)}`;

  async function send(files: File[]) {
    if (files.length === 0) return;
    if (sending) return setRefusal("Those files were not taken, since others are still being sent.");
    const bytes = files.reduce((sum, { size }) => sum + size, 0);
    const what = `${countOf(files.length, "file")}, ${formatBytes(bytes)}`;
    if (files.length > maxUploadFiles || bytes > maxUploadBytes) return setRefusal(`That is ${what}, and one upload takes ${limits}.`);
    const stop = new AbortController();
    setRefusal(undefined);
    setSending({ what, share: 0, stop });
    const outcome = await upload(uploadUrl, files, stop.signal, (share) => setSending({ what, share, stop }));
    setSending(undefined);
    setRefusal(outcome.refusal);
    if (outcome.jobId && parseRoute(location.hash).page === "data") showJob(client, outcome.jobId);
  }

  // The whole page takes a drop, since the browser would open or save a file that missed the box.
  const onDrag = useEffectEvent((event: DragEvent) => {
    const { dataTransfer, type } = event;
    if (!dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setOver(type === "dragover");
    if (type !== "drop") return;
    const folder = [...dataTransfer.items].map((item) => item.webkitGetAsEntry()).find((entry) => entry?.isDirectory);
    if (folder) setRefusal(`“${folder.name}” is a folder. Drop its files, or a zip archive of it.`);
    else void send([...dataTransfer.files]);
  });
  useEffect(() => {
    const mounted = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, onDrag, { signal: mounted.signal });
    return () => mounted.abort();
  }, []);

  return (
    <div role="group" aria-label="Your own files" className={`flex flex-col items-center justify-center gap-3 rounded-xl border border-dashed p-6 text-center ${over ? "border-accent bg-accent-wash" : "border-edge"}`}>
      <FileUp aria-hidden className="text-soft size-7" strokeWidth={1.5} />
      <h3 className="font-semibold">Drop your own files</h3>
      <p className="text-soft max-w-xs text-sm">Argo NetCDF, ERDDAP tables, FloatChat’s exports, or zip and tar archives of them. Up to {limits} at once.</p>
      {sending ? (
        <div className="w-full max-w-xs space-y-2 text-sm">
          <ProgressBar label="Sending" share={sending.share} />
          <p>Sending {sending.what}</p>
          <button type="button" onClick={() => sending.stop.abort()} className="button">
            Cancel
          </button>
        </div>
      ) : (
        <label className="button outline-accent hover:border-accent relative cursor-pointer outline-offset-2 has-focus-visible:outline-2">
          Choose files
          <input
            type="file"
            multiple
            onChange={({ target }) => {
              void send([...(target.files ?? [])]);
              target.value = "";
            }}
            className="sr-only"
          />
        </label>
      )}
      <Refusal text={refusal} />
    </div>
  );
}
