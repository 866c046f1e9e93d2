const ways = [
  { purpose: "Load Argo NetCDF files from a folder", command: "floatchat ingest FOLDER" },
  { purpose: "Or try FloatChat on a simulated fleet", command: "floatchat serve --demo" },
];

export function EmptyStore() {
  return (
    <section aria-label="No data is loaded" className="border-soft/50 rounded-xl border border-dashed p-5">
      <h2 className="font-semibold">No data is loaded yet</h2>
      <dl className="mt-3 grid gap-4 text-sm sm:grid-cols-2">
        {ways.map(({ purpose, command }) => (
          <div key={command}>
            <dt className="text-soft">{purpose}</dt>
            <dd className="bg-card mt-1.5 rounded-lg px-3 py-2 font-mono select-all">{command}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
