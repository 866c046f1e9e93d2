import type { AnswerFragment } from "@/api/generated";
import { countOf, formatCount, formatNumber, withUnit } from "@/lib/format";

type Table = NonNullable<AnswerFragment["table"]>;

function cellText(cell: string | number | null, decimals: number): string {
  if (cell === null) return "–";
  if (typeof cell === "number") return formatNumber(cell, decimals);
  return cell.replace(/^(\d{4}-\d\d-\d\d)T(\d\d:\d\d):\d\dZ$/, "$1 $2 UTC");
}

export function AnswerTable({ table: { columns, rows, totalRows } }: { table: Table }) {
  const alignments = columns.map((_, index) => (rows.some((row) => typeof row[index] === "number") ? "text-right" : "text-left"));
  return (
    <div>
      {/* The box takes focus so that the keyboard can scroll it. */}
      <div role="region" aria-label="Table" tabIndex={0} className="border-line max-h-88 w-fit max-w-full overflow-auto rounded-lg border">
        <table className="text-sm tabular-nums">
          <thead className="bg-page text-soft sticky top-0">
            <tr>
              {columns.map(({ name, unit }, index) => (
                <th key={index} scope="col" className={`px-3 py-2 align-bottom font-medium sm:px-4 ${alignments[index]}`}>
                  {withUnit(name.replaceAll("_", " "), unit)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody className="whitespace-nowrap">
            {rows.map((row, rowIndex) => (
              <tr key={rowIndex} className="border-line border-t">
                {columns.map(({ decimals }, index) => (
                  <td key={index} className={`px-3 py-2 sm:px-4 ${alignments[index]}`}>
                    {cellText(row[index] ?? null, decimals)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {totalRows > 1 && (
        <p className="text-soft mt-2 text-xs">
          {totalRows > rows.length ? (
            <>
              The first {formatCount(rows.length)} of {countOf(totalRows, "row")}. For all of them, use{" "}
              <code>floatchat ask --format csv</code>.
            </>
          ) : (
            countOf(totalRows, "row")
          )}
        </p>
      )}
    </div>
  );
}
