import type { AnswerFragment, DataMode } from "@/api/generated";
import { countOf, formatCount, formatDays } from "@/lib/format";
import { type Fact, Facts } from "./facts";

const modeNames: Record<DataMode, string> = { REAL_TIME: "real-time", ADJUSTED: "adjusted", DELAYED: "delayed" };

export function Evidence({ evidence }: { evidence: NonNullable<AnswerFragment["evidence"]> }) {
  const { profiles, matchedProfiles, first, last, valuesRemoved } = evidence;
  const modes = evidence.dataModes.filter((share) => share.profiles > 0);
  const facts: Fact[] = [
    { name: "Profiles", value: formatCount(profiles) + (matchedProfiles > profiles ? ` of ${formatCount(matchedProfiles)} matched` : "") },
    { name: "Floats", value: formatCount(evidence.floats) },
    { name: "Dates", value: first && last ? formatDays(first, last) : "" },
    { name: "Modes", value: modes.map((share) => `${formatCount(share.profiles)} ${modeNames[share.mode]}`).join(", ") },
    { name: "Left out", value: valuesRemoved > 0 ? `${countOf(valuesRemoved, "value")}, by quality control` : "" },
  ];
  return <Facts facts={facts.filter(({ value }) => value)} />;
}
