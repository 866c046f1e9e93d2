import { formatCount } from "@/lib/format";
import type { Level } from "./levels";
import { flagInk, flagText, modes } from "./words";

export function FlagCounts({ levels }: { levels: Level[] }) {
  const mode = levels[0]?.dataMode;
  const kinds = [
    { name: "Raw flags", flags: levels.map(({ rawFlag }) => rawFlag) },
    { name: "Adjusted flags", flags: levels.map(({ adjustedFlag }) => adjustedFlag) },
  ].filter(({ flags }) => flags.some((flag) => flag !== null));
  return (
    <dl className="border-line grid grid-cols-[auto_1fr] gap-x-4 gap-y-1 border-t pt-3 text-xs">
      <dt className="text-soft">Data mode</dt>
      <dd>{mode ? `${modes[mode].name}: ${modes[mode].meaning}` : "Not given"}</dd>
      {kinds.map(({ name, flags }) => (
        <div key={name} className="contents">
          <dt className="text-soft">{name}</dt>
          <dd className="flex flex-wrap gap-x-3">
            {[...new Set(flags)].sort().map((flag) => (
              <span key={flag} className="flex items-center gap-1.5">
                <span className="size-2 rounded-full" style={{ background: flagInk(flag) }} />
                {flagText(flag)} ({formatCount(flags.filter((other) => other === flag).length)})
              </span>
            ))}
          </dd>
        </div>
      ))}
    </dl>
  );
}
