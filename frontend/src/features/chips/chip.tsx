import { ChevronDown } from "lucide-react";
import type { ReactNode } from "react";
import { Popover } from "@/components/popover";
import type { Patch } from "./read-words";

export interface ChipSpec {
  name: string;
  value: string;
  isDefault?: boolean;
  /** What was assumed about it. */
  notes?: readonly string[];
  editor: (onEdit: (patch: Patch) => void) => ReactNode;
}

export function Chip({ chip: { name, value, isDefault, notes, editor }, onEdit }: { chip: ChipSpec; onEdit: (patch: Patch) => void }) {
  const trigger = (
    <button
      type="button"
      className={`hover:border-accent aria-expanded:border-accent flex min-h-8 max-w-full items-center gap-1.5 rounded-full border px-2.5 sm:pr-2 sm:pl-3 text-[0.8125rem] transition-colors ${isDefault ? "border-edge/70 border-dashed" : "bg-accent-wash border-transparent"}`}
    >
      <span className="text-soft shrink-0">{name}</span> <span className={`truncate ${isDefault ? "" : "font-medium"}`}>{value}</span>{" "}
      {isDefault && <span className="text-soft text-xs italic">default</span>}
      <ChevronDown aria-hidden className="text-soft size-3.5 shrink-0 max-sm:hidden" />
    </button>
  );
  return (
    <Popover label={`Change: ${name}`} trigger={trigger} className="w-80 space-y-2.5">
      {(close) => (
        <>
          {editor((patch) => {
            close();
            onEdit(patch);
          })}
          {notes?.map((note) => (
            <p key={note} className="border-line text-soft border-t pt-2.5 text-xs wrap-anywhere">
              {note}
            </p>
          ))}
        </>
      )}
    </Popover>
  );
}
