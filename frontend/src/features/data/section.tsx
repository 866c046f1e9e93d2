import type { ReactNode } from "react";

interface Props {
  title: string;
  /** Stands beside the title. */
  aside?: ReactNode;
  children: ReactNode;
}

export function Section({ title, aside, children }: Props) {
  return (
    <section aria-label={title} className="space-y-3">
      <header className="flex flex-wrap items-baseline justify-between gap-x-4">
        <h2 className="font-serif text-2xl">{title}</h2>
        {aside}
      </header>
      {children}
    </section>
  );
}
