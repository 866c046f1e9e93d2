import { type ReactNode, useState } from "react";

interface Props {
  name: string;
  columns: string[];
  /** Called only while the table is open, since it may have thousands of rows. */
  rows: () => ReactNode;
  className?: string;
}

export function FoldedTable({ name, columns, rows, className }: Props) {
  const [open, setOpen] = useState(false);
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)} className={className}>
      <summary className="text-accent w-fit py-1 text-sm font-medium">{name}</summary>
      {open && (
        <div role="group" aria-label={name} tabIndex={0} className="border-line scrolls-sideways mt-2 max-h-96 overflow-auto rounded-lg border">
          <table className="w-full text-xs whitespace-nowrap tabular-nums [&_td]:px-2.5 [&_td]:py-1.5">
            <thead className="bg-wash text-soft sticky top-0">
              <tr>
                {columns.map((column) => (
                  <th key={column} scope="col" className="px-2.5 py-2 font-medium [text-align:inherit]">
                    {column}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody className="divide-line divide-y">{rows()}</tbody>
          </table>
        </div>
      )}
    </details>
  );
}
