import { type ReactNode, useId } from "react";

interface FieldProps {
  label: string;
  hint?: string;
  children: (control: { id: string; "aria-describedby": string | undefined; className: string }) => ReactNode;
}

export function Field({ label, hint, children }: FieldProps) {
  const id = useId();
  return (
    <div className="min-w-0 space-y-1 text-sm">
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
