import { Check, Link } from "lucide-react";
import { hrefOf } from "@/lib/routes";
import { useCopy } from "@/lib/use-copy";

/** Copies the address that reopens an answer. Where it cannot, it puts it in the address bar. */
export function AnswerLink({ conversation, turn }: { conversation: string; turn: number }) {
  const { copied, copy } = useCopy();
  return (
    <a
      href={hrefOf({ page: "chat", conversation, turn })}
      onClick={(event) => {
        if (event.ctrlKey || event.metaKey || event.shiftKey) return;
        event.preventDefault();
        const { href } = event.currentTarget;
        void copy(href).then((done) => done || location.replace(href));
      }}
      className="button-quiet"
    >
      {copied ? <Check aria-hidden /> : <Link aria-hidden />}
      <span aria-live="polite">{copied ? "Copied" : "Copy link"}</span>
    </a>
  );
}
