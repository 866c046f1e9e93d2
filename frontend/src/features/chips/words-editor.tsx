import { useApolloClient } from "@apollo/client/react";
import { type SubmitEvent, useState } from "react";
import type { PlaceInput } from "@/api/generated";
import { Refusal } from "@/components/states";
import { type Choice, Choices } from "./choices";
import { type Patch, readWords, type WordedPart } from "./read-words";

interface Props {
  part: WordedPart;
  label: string;
  examples: string;
  choices: readonly Choice[];
  place?: PlaceInput;
  onEdit: (patch: Patch) => void;
}

export function WordsEditor({ part, label, examples, choices, place, onEdit }: Props) {
  const client = useApolloClient();
  const [words, setWords] = useState("");
  const [reading, setReading] = useState(false);
  const [refusal, setRefusal] = useState<string>();

  async function submit(event: SubmitEvent) {
    event.preventDefault();
    if (reading || !words.trim()) return;
    setReading(true);
    const read = await readWords(client, part, words.trim(), place);
    setReading(false);
    if ("patch" in read) onEdit(read.patch);
    else setRefusal(read.refusal);
  }

  return (
    <>
      <form onSubmit={(event) => void submit(event)} className="space-y-1.5">
        <div className="flex gap-2">
          <input aria-label={label} aria-invalid={refusal !== undefined} placeholder={label} value={words} onChange={(event) => setWords(event.target.value)} className="field flex-1" />
          <button aria-busy={reading} className="button-primary">
            Run
          </button>
        </div>
        <Refusal text={refusal} />
        <p className="text-soft text-xs">Such as {examples}</p>
      </form>
      <Choices choices={choices} onEdit={onEdit} />
    </>
  );
}
