import type { ReactNode } from "react";
import { useIsAdministrator } from "@/api/session";
import { Empty } from "@/components/states";
import { hrefOf } from "@/lib/routes";

export function EmptyStore({ quickStart }: { quickStart: ReactNode }) {
  if (!useIsAdministrator()) return <Empty title="No data is loaded yet">An administrator of this server can add some.</Empty>;
  return (
    <section aria-label="No data is loaded" className="border-edge/60 space-y-3 rounded-xl border border-dashed p-5">
      <h2 className="font-semibold">No data is loaded yet</h2>
      <div className="flex flex-wrap gap-2">
        {quickStart}
        <a href={hrefOf({ page: "data" })} className="button">
          Choose other data, or drop files
        </a>
      </div>
      <p className="text-soft text-sm">
        With no network, try a simulated fleet: <code className="text-ink whitespace-nowrap select-all">floatchat serve --demo</code>
      </p>
    </section>
  );
}
