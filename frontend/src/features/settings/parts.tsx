import { type ReactNode, useId } from "react";

export function Section({ title, purpose, children }: { title: string; purpose: string; children: ReactNode }) {
  return (
    <section aria-label={title} className="border-line grid gap-x-10 gap-y-4 border-t pt-7 md:grid-cols-[15rem_minmax(0,1fr)]">
      <header>
        <h2 className="font-serif text-2xl">{title}</h2>
        <p className="text-soft mt-1 text-sm">{purpose}</p>
      </header>
      <div className="space-y-4">{children}</div>
    </section>
  );
}

interface FieldProps {
  label: string;
  hint?: string;
  children: (control: { id: string; "aria-describedby": string | undefined; className: string }) => ReactNode;
}

export function Field({ label, hint, children }: FieldProps) {
  const id = useId();
  return (
    <div className="space-y-1 text-sm">
      <label htmlFor={id} className="block font-medium">
        {label}
      </label>
      {children({ id, "aria-describedby": hint && `${id}-hint`, className: "field w-full" })}
      {hint && (
        <p id={`${id}-hint`} className="text-soft text-xs">
          {hint}
        </p>
      )}
    </div>
  );
}
