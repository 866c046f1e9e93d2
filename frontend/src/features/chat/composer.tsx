import { type SubmitEvent, useState } from "react";
import type { Question } from "@/api/question";
import { useMediaQuery } from "@/lib/use-media-query";

export function Composer({ placeholder, onAsk }: { placeholder: string; onAsk: (question: Question) => void }) {
  const [words, setWords] = useState("");
  // On a touch screen, focus would raise a keyboard over the answer.
  const touch = useMediaQuery("(pointer: coarse)");
  const question = words.trim();

  function submit(event: SubmitEvent) {
    event.preventDefault();
    if (!question) return;
    onAsk({ question });
    setWords("");
  }

  return (
    <form
      onSubmit={submit}
      className="border-line bg-card focus-within:border-accent flex items-center gap-2 rounded-xl border p-2 shadow-sm transition-colors"
    >
      <input
        aria-label="Question"
        value={words}
        onChange={(event) => setWords(event.target.value)}
        placeholder={placeholder}
        autoFocus={!touch}
        autoComplete="off"
        enterKeyHint="send"
        className="placeholder:text-soft min-w-0 flex-1 px-2.5 py-2 outline-none"
      />
      <button
        disabled={!question}
        className="bg-ink text-page disabled:bg-page disabled:text-soft rounded-lg px-4 py-2.5 text-sm font-semibold transition-colors"
      >
        Ask
      </button>
    </form>
  );
}
