export interface Fact {
  name: string;
  value: string;
  doubtful?: boolean;
}

export function Facts({ facts }: { facts: readonly Fact[] }) {
  return (
    <dl className="grid grid-cols-[auto_1fr] gap-x-4 gap-y-1.5">
      {facts.map(({ name, value, doubtful }, index) => (
        <div key={index} className="contents">
          <dt className={`whitespace-nowrap ${doubtful ? "text-caution" : "text-soft"}`}>{name}</dt>
          <dd className={doubtful ? "decoration-caution underline decoration-wavy underline-offset-4" : undefined}>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
