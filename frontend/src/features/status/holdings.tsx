import { countOf, formatDays } from "@/lib/format";
import type { Status } from "./use-status";

export function Holdings({ status: { profiles, floats, first, last, simulated } }: { status: Status }) {
  return (
    <>
      {countOf(profiles, simulated ? "simulated profile" : "profile")} from {countOf(floats, "float")}
      {first && last && (
        <>
          , <span className="whitespace-nowrap">{formatDays(first, last)}</span>
        </>
      )}
    </>
  );
}
