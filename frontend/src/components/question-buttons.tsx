interface Props<Option> {
  label: string;
  options: readonly Option[];
  inColumns?: boolean;
  onPick: (option: Option) => void;
}

export function QuestionButtons<Option extends { question: string }>({ label, options, inColumns, onPick }: Props<Option>) {
  if (options.length === 0) return null;
  return (
    <section aria-label={label}>
      <h3 className="eyebrow mb-2.5">{label}</h3>
      <ul className={inColumns ? "grid gap-2 sm:grid-cols-2" : "flex flex-wrap gap-2"}>
        {options.map((option, index) => (
          <li key={index} className="min-w-0">
            <button
              type="button"
              onClick={() => onPick(option)}
              className="border-line bg-card hover:border-accent hover:text-accent size-full rounded-lg border px-3 py-2 text-left text-sm wrap-anywhere transition-colors"
            >
              {option.question}
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
