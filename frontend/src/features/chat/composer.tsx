import { ArrowUp, MapPin, Square, X } from "lucide-react";
import { type KeyboardEvent, useEffect, useId, useRef, useState } from "react";
import { attachPlace, useAsk, useAttachedPlace } from "@/api/ask";
import { describePlace } from "@/lib/describe-place";
import { capitalised } from "@/lib/format";
import { useMediaQuery } from "@/lib/use-media-query";
import { CompletionList } from "./completion-list";
import { useCompletions } from "./use-completions";

interface Props {
  placeholder: string;
  /** Opens the completions above the field. */
  atBottom?: boolean;
  /** Given while a run is under way. */
  onStop?: () => void;
}

export function Composer({ placeholder, atBottom, onStop }: Props) {
  const ask = useAsk();
  const { place } = useAttachedPlace();
  const input = useSlashFocus();
  const listId = useId();
  const [words, setWords] = useState("");
  const [offering, setOffering] = useState(false);
  // Kept as text, so that Enter asks what was highlighted even if newer completions have arrived.
  const [highlighted, setHighlighted] = useState<string>();
  const completions = useCompletions(offering ? words : "");
  const active = highlighted === undefined ? -1 : completions.indexOf(highlighted);
  // On a touch screen, focus would raise a keyboard over the answer.
  const touch = useMediaQuery("(pointer: coarse)");

  function type(text: string) {
    setWords(text);
    setOffering(true);
    setHighlighted(undefined);
  }

  function submit(question: string) {
    if (!question) return;
    ask({ question, place });
    attachPlace(undefined);
    type("");
    if (touch) input.current?.blur();
  }

  function onKeyDown(event: KeyboardEvent) {
    if (completions.length === 0 || event.nativeEvent.isComposing) return;
    const stops = completions.length + 1;
    if (event.key === "ArrowDown") setHighlighted(completions[(active + 1) % stops]);
    else if (event.key === "ArrowUp") setHighlighted(completions[(active + stops - 1) % stops]);
    else if (event.key === "Escape") setOffering(false);
    else if (event.key === "Tab" && completions[active]) type(`${completions[active]} `);
    else return;
    event.preventDefault();
  }

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        submit(completions[active] ?? words.trim());
      }}
      className="border-edge/60 bg-card focus-within:border-accent focus-within:ring-accent/25 relative rounded-2xl border p-2 shadow-sm transition-colors focus-within:ring-2"
    >
      {place && (
        <p className="bg-accent-wash text-accent mb-1 flex w-fit max-w-full items-center gap-1.5 rounded-lg pl-2.5 text-sm">
          <MapPin aria-hidden className="size-3.5 shrink-0" />
          <span className="truncate">{capitalised(describePlace(place))}</span>
          <button type="button" aria-label="Remove the place" onClick={() => attachPlace(undefined)} className="p-2">
            <X aria-hidden className="size-3.5" />
          </button>
        </p>
      )}
      <div className="flex items-center gap-2">
        <input
          ref={input}
          role="combobox"
          aria-label="Question"
          aria-autocomplete="list"
          aria-expanded={completions.length > 0}
          aria-controls={listId}
          aria-activedescendant={active < 0 ? undefined : `${listId}-${active}`}
          value={words}
          onChange={(event) => type(event.target.value)}
          onKeyDown={onKeyDown}
          onBlur={() => setOffering(false)}
          placeholder={place ? "Ask about this place" : placeholder}
          autoFocus={!touch}
          autoComplete="off"
          enterKeyHint="send"
          className="placeholder:text-soft min-w-0 flex-1 px-2.5 py-2 outline-none"
        />
        {onStop && (
          <button type="button" onClick={onStop} className="button min-h-10 rounded-xl">
            <Square aria-hidden className="size-3! fill-current" />
            Stop
          </button>
        )}
        <button aria-label="Ask" disabled={!words.trim()} className="button-primary size-10 rounded-xl px-0 disabled:opacity-25">
          <ArrowUp aria-hidden />
        </button>
      </div>
      <CompletionList id={listId} typed={words.trimStart()} completions={completions} active={active} above={atBottom} onPick={submit} />
    </form>
  );
}

/** Returns a ref for the field that the slash key moves to. */
function useSlashFocus() {
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => {
    const onKeyDown = (event: globalThis.KeyboardEvent) => {
      const typing = event.target instanceof Element && event.target.closest("input, textarea, select, [role=dialog]");
      if (event.key !== "/" || typing || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      field.current?.focus();
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);
  return field;
}
