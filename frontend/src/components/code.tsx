import { Check, Copy } from "lucide-react";
import type { ReactNode } from "react";
import { useCopy } from "@/lib/use-copy";

export function Code({ label, text, children }: { label: string; text: string; children?: ReactNode }) {
  const { copied, copy } = useCopy();
  return (
    <div className="bg-page min-w-0 rounded-lg">
      <div className="flex items-center gap-1 pt-1 pr-1 pl-3">
        <p className="text-soft mr-auto text-xs">{label}</p>
        <button type="button" onClick={() => void copy(text)} className="button-quiet text-xs">
          {copied ? <Check aria-hidden /> : <Copy aria-hidden />}
          {copied ? "Copied" : "Copy"}
        </button>
        {children}
      </div>
      <pre role="group" aria-label={label} tabIndex={0} className="max-h-96 overflow-auto px-3 pb-3 text-xs leading-relaxed whitespace-pre-wrap wrap-anywhere">
        {text}
      </pre>
    </div>
  );
}
