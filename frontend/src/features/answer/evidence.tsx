import type { AnswerFragment, DataMode } from "@/api/generated";
import { countOf, formatCount, formatDays } from "@/lib/format";

const modeNames: Record<DataMode, string> = { REAL_TIME: "real-time", ADJUSTED: "adjusted", DELAYED: "delayed" };

export function Evidence({ evidence }: { evidence: NonNullable<AnswerFragment["evidence"]> }) {
  const { profiles, matchedProfiles, first, last, valuesRemoved } = evidence;
  const modes = evidence.dataModes.filter((share) => share.profiles > 0);
  const facts = Object.entries({
    Profiles: formatCount(profiles) + (matchedProfiles > profiles ? ` of ${formatCount(matchedProfiles)} matched` : ""),
    Floats: formatCount(evidence.floats),
    Dates: first && last ? formatDays(first, last) : "",
    Modes: modes.map((share) => `${formatCount(share.profiles)} ${modeNames[share.mode]}`).join(", "),
    "Left out": valuesRemoved > 0 ? `${countOf(valuesRemoved, "value")}, by quality control` : "",
  }).filter(([, value]) => value);
  return (
    <dl className="grid grid-cols-[auto_1fr] gap-x-4 gap-y-1.5">
      {facts.map(([name, value]) => (
        <div key={name} className="contents">
          <dt className="text-soft whitespace-nowrap">{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
