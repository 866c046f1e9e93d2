import type { ReactNode } from "react";
import { unreachable } from "@/api/problem";
import type { Status } from "./use-status";

const banner = "sticky top-13 z-20 px-4 py-2 text-center text-sm lg:top-0";

export function StatusBanner({ status, problem, quickStart }: { status: Status | undefined; problem: string | undefined; quickStart: ReactNode }) {
  if (problem) {
    return (
      <p role="alert" className={`border-failure/40 bg-card text-failure border-b ${banner}`}>
        {problem === unreachable ? (
          <>
            The server is not answering. Check that <code>floatchat serve</code> is running.
          </>
        ) : (
          problem
        )}
      </p>
    );
  }
  if (!status?.simulated) return null;
  return (
    <aside aria-label="Simulated data" className={`bg-caution-wash text-caution ${banner}`}>
      <strong className="font-semibold">Simulated data.</strong> These numbers are not real.{" "}
      {quickStart}
    </aside>
  );
}
