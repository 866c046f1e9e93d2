import { useState } from "react";
import type { IntentFragment, Variable } from "@/api/generated";
import { Choices } from "./choices";
import type { Catalog } from "./describe";
import type { Patch } from "./read-words";

export function VariableEditor({ intent, catalog, onEdit }: { intent: IntentFragment; catalog: Catalog; onEdit: (patch: Patch) => void }) {
  const [search, setSearch] = useState("");
  const found = catalog.filter(({ label }) => label.toLowerCase().includes(search.trim().toLowerCase()));
  // With several variables, as in a correlation, a choice adds or removes one.
  const several = intent.variables.length > 1;
  const patchFor = (variable: Variable): Patch => {
    const others = intent.variables.filter((one) => one !== variable);
    const variables = !several ? [variable] : others.length < intent.variables.length ? others : [...others, variable];
    const { order } = intent;
    return { variables, order: order?.variable && !variables.includes(order.variable) ? { ...order, variable: null } : order, method: several ? intent.method : null };
  };

  return (
    <>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          const best = found.find(({ label }) => label.toLowerCase() === search.trim().toLowerCase()) ?? found[0];
          if (best && search.trim()) onEdit(patchFor(best.variable));
        }}
      >
        <input aria-label="Find a variable" placeholder="Find a variable" value={search} onChange={(event) => setSearch(event.target.value)} className="field w-full" />
      </form>
      <div className="-mx-2 max-h-56 overflow-y-auto px-2">
        <Choices choices={found.map(({ variable, label }) => ({ label, current: intent.variables.includes(variable), patch: patchFor(variable) }))} onEdit={onEdit} />
        {found.length === 0 && <p className="text-soft">No variable has that name.</p>}
      </div>
    </>
  );
}
