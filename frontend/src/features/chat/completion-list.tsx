interface Props {
  id: string;
  typed: string;
  completions: readonly string[];
  active: number;
  above?: boolean;
  onPick: (question: string) => void;
}

export function CompletionList({ id, typed, completions, active, above, onPick }: Props) {
  return (
    <ul
      id={id}
      role="listbox"
      aria-label="Completions"
      hidden={completions.length === 0}
      // The field keeps the focus, or the list would close before the click.
      onMouseDown={(event) => event.preventDefault()}
      className={`popover absolute inset-x-0 z-30 p-1.5 ${above ? "bottom-full mb-2" : "top-full mt-2"}`}
    >
      {completions.map((completion, index) => {
        const shared = completion.toLowerCase().startsWith(typed.toLowerCase()) ? typed.length : 0;
        return (
          <li
            key={completion}
            id={`${id}-${index}`}
            role="option"
            aria-selected={index === active}
            onClick={() => onPick(completion)}
            className="hover:bg-wash aria-selected:bg-accent-wash cursor-pointer rounded-lg px-3 py-2 wrap-anywhere"
          >
            <span className="text-soft">{completion.slice(0, shared)}</span>
            <span className="font-medium">{completion.slice(shared)}</span>
          </li>
        );
      })}
    </ul>
  );
}
