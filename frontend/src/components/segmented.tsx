import { type ReactNode, useId } from "react";

interface Props<Value> {
  label: string;
  options: readonly { value: Value; label: string; icon?: ReactNode }[];
  value: Value;
  onChange: (value: Value) => void;
}

/** One of a few, as native radio buttons. An option with an icon shows that alone. */
export function Segmented<Value extends string>({ label, options, value, onChange }: Props<Value>) {
  const name = useId();
  return (
    <div role="radiogroup" aria-label={label} className="bg-wash flex w-fit rounded-lg p-0.5 text-xs font-medium">
      {options.map((option) => (
        <label
          key={option.value}
          title={option.icon ? option.label : undefined}
          className="text-soft has-checked:bg-card has-checked:text-ink outline-accent relative flex min-h-7 items-center rounded-md px-2 has-checked:shadow-xs has-focus-visible:outline-2 [&>svg]:size-3.5"
        >
          <input
            type="radio"
            name={name}
            checked={option.value === value}
            onChange={() => onChange(option.value)}
            className="absolute inset-0 cursor-pointer appearance-none outline-none"
          />
          {option.icon}
          <span className={option.icon ? "sr-only" : undefined}>{option.label}</span>
        </label>
      ))}
    </div>
  );
}
