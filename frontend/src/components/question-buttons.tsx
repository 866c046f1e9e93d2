import { CornerDownRight } from "lucide-react";

interface Props<Option> {
  label: string;
  options: readonly Option[];
  inColumns?: boolean;
  onPick: (option: Option) => void;
}

export function QuestionButtons<Option extends { question: string }>({ label, options, inColumns, onPick }: Props<Option>) {
  if (options.length === 0) return null;
  return (
    <div role="group" aria-label={label}>
      <p aria-hidden className="eyebrow mb-2.5">
        {label}
      </p>
      <ul className={inColumns ? "grid gap-2 sm:grid-cols-2" : "flex flex-wrap gap-2"}>
        {options.map((option, index) => (
          <li key={index} className="min-w-0">
            <button
              type="button"
              onClick={() => onPick(option)}
              className="border-line hover:border-accent hover:text-accent hover:bg-card flex size-full gap-2 rounded-lg border px-3 py-2 text-left text-sm wrap-anywhere transition-colors"
            >
              <CornerDownRight aria-hidden className="text-edge mt-0.5 size-3.5 shrink-0" />
              {option.question}
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}
