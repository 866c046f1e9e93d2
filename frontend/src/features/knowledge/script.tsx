import { Download } from "lucide-react";
import type { CodeFragment } from "@/api/generated";
import { Code } from "@/components/code";

export function Script({ code: { python } }: { code: CodeFragment }) {
  return (
    <Code label="Python script" text={python}>
      <a href={`data:text/x-python;charset=utf-8,${encodeURIComponent(python)}`} download="floatchat_script.py" className="button-quiet text-xs">
        <Download aria-hidden />
        Download script
      </a>
    </Code>
  );
}
