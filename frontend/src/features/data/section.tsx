import type { ReactNode, Ref } from "react";

interface Props {
  title: string;
  /** Stands beside the title. */
  aside?: ReactNode;
  ref?: Ref<HTMLElement>;
  children: ReactNode;
}

export function Section({ title, aside, ref, children }: Props) {
  return (
    <section ref={ref} aria-label={title} className="scroll-mt-28 space-y-3">
      <header className="flex flex-wrap items-baseline justify-between gap-x-4">
        <h2 className="font-serif text-2xl">{title}</h2>
        {aside}
      </header>
      {children}
    </section>
  );
}
