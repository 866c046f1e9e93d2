export function FileNotes({ notes }: { notes: readonly { source: string; reason: string | null }[] }) {
  return (
    <ul className="space-y-2 text-sm wrap-anywhere">
      {notes.map(({ source, reason }, index) => (
        <li key={index}>
          <code className="text-soft block text-xs">{source}</code> <span className="text-ink">{reason}</span>
        </li>
      ))}
    </ul>
  );
}
