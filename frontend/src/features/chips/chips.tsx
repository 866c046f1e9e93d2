import { useQuery } from "@apollo/client/react";
import { useAsk } from "@/api/ask";
import { asAsked, type Resolved } from "@/api/defaults";
import { CatalogDocument } from "@/api/generated";
import { Chip } from "./chip";
import { chipsOf } from "./chip-specs";

/** How a question was read. An edit asks it again, as a new turn. */
export function Chips({ answer }: { answer: Resolved }) {
  const ask = useAsk();
  const { data } = useQuery(CatalogDocument);
  return (
    <div role="group" aria-label="Read as" className="flex flex-wrap gap-1.5">
      {chipsOf(answer, data?.variables ?? []).map((chip) => (
        <Chip key={chip.name + chip.value} chip={chip} onEdit={(patch) => ask({ intent: { ...asAsked(answer), ...patch } })} />
      ))}
    </div>
  );
}
