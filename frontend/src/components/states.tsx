import { CircleAlert } from "lucide-react";
import type { ReactNode } from "react";

/** Holds the place of what is on its way. `className` sets its size. */
export function Loading({ label, className = "h-40" }: { label: string; className?: string }) {
  return (
    <div role="status" className={`skeleton ${className}`}>
      <span className="sr-only">{label}</span>
    </div>
  );
}

/** Nothing is wrong, and there is nothing to show. The children say what would fill it. */
export function Empty({ title, children }: { title: string; children?: ReactNode }) {
  return (
    <div className="border-edge/60 rounded-xl border border-dashed px-5 py-8 text-center">
      <p className="font-serif text-xl wrap-anywhere">{title}</p>
      {children && <div className="text-soft mx-auto mt-2 max-w-md text-sm">{children}</div>}
    </div>
  );
}

interface FailedProps {
  title?: string;
  onRetry?: () => void;
  children: ReactNode;
}

export function Failed({ title = "Something went wrong", onRetry, children }: FailedProps) {
  return (
    <div role="alert" className="border-failure/40 bg-card space-y-2 rounded-xl border p-4 wrap-anywhere sm:p-6">
      <p className="text-failure flex items-center gap-2 text-sm font-semibold">
        <CircleAlert aria-hidden className="size-4 shrink-0" />
        {title}
      </p>
      <div className="space-y-1">{children}</div>
      {onRetry && (
        <button type="button" onClick={onRetry} className="button mt-1">
          Try again
        </button>
      )}
    </div>
  );
}

export function SimulatedMark() {
  return <span className="bg-caution-wash text-caution rounded-full px-2.5 py-1 text-xs font-semibold">Simulated</span>;
}

/** Why a form's action was not done. */
export function Refusal({ text }: { text: string | undefined }) {
  if (!text) return null;
  return (
    <p role="alert" className="text-failure text-sm wrap-anywhere">
      {text}
    </p>
  );
}
