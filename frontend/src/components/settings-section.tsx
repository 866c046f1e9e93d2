import type { ReactNode } from "react";

export function SettingsSection({ title, purpose, children }: { title: string; purpose: string; children: ReactNode }) {
  return (
    <section aria-label={title} className="border-line grid gap-x-10 gap-y-4 border-t pt-7 md:grid-cols-[15rem_minmax(0,1fr)]">
      <header>
        <h2 className="font-serif text-2xl">{title}</h2>
        <p className="text-soft mt-1 text-sm">{purpose}</p>
      </header>
      <div className="space-y-4">{children}</div>
    </section>
  );
}
