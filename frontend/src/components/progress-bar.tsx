/** Without a share, it shows only that work goes on. */
export function ProgressBar({ label, share }: { label: string; share?: number }) {
  const percent = share === undefined ? undefined : Math.floor(100 * share);
  return (
    <div role="progressbar" aria-label={label} aria-valuenow={percent} className="bg-wash h-1.5 overflow-hidden rounded-full">
      <div className={`h-full rounded-full ${percent === undefined ? "bg-accent/35 motion-safe:animate-pulse" : "bg-accent transition-[width]"}`} style={{ width: `${percent ?? 100}%` }} />
    </div>
  );
}
