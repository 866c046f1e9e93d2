import type { PlaceInput } from "@/api/generated";
import { SimulatedMark } from "@/components/states";
import { countOf } from "@/lib/format";
import { useDark } from "@/lib/theme";
import { ages, type Fleet } from "./fleet";

interface Props {
  fleet: Fleet | undefined;
  filtered: boolean;
  region: readonly PlaceInput[];
}

export function Legend({ fleet, filtered, region }: Props) {
  const dark = useDark();
  const names = region.flatMap(({ label, region: name }) => label ?? name ?? []);
  const count = fleet?.wmos.length;
  return (
    <div className="flex flex-wrap items-center gap-x-4 gap-y-1 text-xs">
      <p role="status" className="text-sm">
        {count === undefined && <span className="text-soft">Loading the floats…</span>}
        {count === 0 && (filtered ? "No float took a profile in this period." : "No floats are loaded yet.")}
        {!!count && (
          <>
            <strong className="font-semibold">{countOf(count, "float")}</strong>
            <span className="text-soft">, each at its last profile{filtered && " in the period"}</span>
          </>
        )}
      </p>
      {fleet?.simulated && <SimulatedMark />}
      <ul aria-label="Legend" className="text-soft flex flex-wrap gap-x-3 gap-y-0.5 *:flex *:items-center *:gap-1.5 lg:ml-auto">
        {ages.map((age) => (
          <li key={age.name}>
            <span className="size-2 rounded-full" style={{ background: dark ? age.dark : age.light }} />
            {age.name}
          </li>
        ))}
        <li>
          <span className="size-2 rounded-full border-[1.5px] border-current" />
          Position estimated
        </li>
        {region.length > 0 && (
          <li className="wrap-anywhere">
            <span className="bg-ink h-[1.5px] w-4 shrink-0" />
            {names.length === region.length ? `In question: ${names.join(", ")}` : "The place in question"}
          </li>
        )}
      </ul>
    </div>
  );
}
