import { type SubmitEvent, useState } from "react";

export function NumberEditor({ label, onSet }: { label: string; onSet: (value: number) => void }) {
  const [text, setText] = useState("");
  function submit(event: SubmitEvent) {
    event.preventDefault();
    onSet(Number(text));
  }
  return (
    <form onSubmit={submit} className="flex gap-2">
      <input type="number" required step="any" aria-label={label} placeholder={label} value={text} onChange={(event) => setText(event.target.value)} className="field flex-1" />
      <button className="button-primary">Run</button>
    </form>
  );
}
