import type { Status } from "./use-status";

export function StatusBanner({ status, unreachable }: { status: Status | undefined; unreachable: boolean }) {
  if (unreachable) {
    return (
      <p role="alert" className="border-failure/40 text-failure border-b px-4 py-2 text-center text-sm">
        The server is not answering. Check that <code>floatchat serve</code> is running.
      </p>
    );
  }
  if (!status?.simulated) return null;
  return (
    <aside aria-label="Simulated data" className="bg-caution-wash text-caution px-4 py-2 text-center text-sm">
      <strong className="font-semibold">Simulated data.</strong> These numbers are not real. To load Argo files, run{" "}
      <code className="text-[0.8125rem] whitespace-nowrap">floatchat ingest FOLDER</code>
    </aside>
  );
}
