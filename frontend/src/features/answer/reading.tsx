import type { SpanRole } from "@/api/generated";
import { Facts } from "./facts";

export function Reading({ spans }: { spans: readonly { text: string; role: SpanRole }[] }) {
  const facts = spans.map(({ text, role }) => ({
    name: role === "UNKNOWN" ? "Not understood" : role.charAt(0) + role.slice(1).toLowerCase(),
    value: text,
    doubtful: role === "UNKNOWN",
  }));
  return <Facts facts={facts} />;
}
