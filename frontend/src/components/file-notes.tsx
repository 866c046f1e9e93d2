import { capitalised } from "@/lib/format";

/** Files under their causes, since one fault often strikes many. */
export function FileNotes({ notes }: { notes: readonly { source: string; reason: string | null }[] }) {
  const reasons = [...new Set(notes.map(({ reason }) => reason))];
  return (
    <ul className="space-y-2.5 text-sm wrap-anywhere">
      {reasons.map((reason) => (
        <li key={reason}>
          <p className="text-ink">{capitalised(reason ?? "no cause was recorded")}</p>
          {notes.filter((note) => note.reason === reason).map(({ source }, index) => (
            <code key={index} className="text-soft mt-0.5 block text-xs">
              {source}
            </code>
          ))}
        </li>
      ))}
    </ul>
  );
}
