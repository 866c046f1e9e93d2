import { Check } from "lucide-react";
import type { Patch } from "./read-words";

export interface Choice {
  label: string;
  hint?: string;
  current?: boolean;
  patch: Patch;
}

export function Choices({ choices, onEdit }: { choices: readonly Choice[]; onEdit: (patch: Patch) => void }) {
  return (
    <ul className="-mx-2">
      {choices.map(({ label, hint, current, patch }) => (
        <li key={label}>
          <button
            type="button"
            aria-current={current}
            onClick={() => onEdit(patch)}
            className="hover:bg-wash flex w-full items-center justify-between gap-3 rounded-lg px-2 py-1.5 text-left -outline-offset-2"
          >
            <span>
              {label} {hint && <span className="text-soft block text-xs">{hint}</span>}
            </span>
            {current && <Check aria-hidden className="text-accent size-4 shrink-0" />}
          </button>
        </li>
      ))}
    </ul>
  );
}
