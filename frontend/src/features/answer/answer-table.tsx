import { ArrowDown, ArrowUp, ChevronsUpDown } from "lucide-react";
import { useMemo, useState } from "react";
import type { AnswerFragment } from "@/api/generated";
import { countOf, formatCount, formatNumber, spoken, withUnit } from "@/lib/format";
import { hrefOf, type Route } from "@/lib/routes";
import { type Cell, nextSort, type Row, type Sort, sortRows } from "./sort-rows";

type Table = NonNullable<AnswerFragment["table"]>;

// Rows are added as the box is scrolled, so that a long conversation holds few cells.
const rowsAtOnce = 30;

function cellText(cell: Cell, { name, decimals }: Table["columns"][number]): string {
  if (cell === null) return "–";
  if (typeof cell === "number") return formatNumber(cell, decimals);
  if (name === "direction" || name === "data_mode") return spoken(cell);
  return cell.replace(/^(\d{4}-\d\d-\d\d)T(\d\d:\d\d):\d\dZ$/, "$1 $2 UTC");
}

/** A float's number leads to the float, and a listed profile's cycle to the profile. */
function routeOf(columns: Table["columns"], row: Row, name: string): Route | undefined {
  if (name !== "float" && name !== "cycle") return undefined;
  const [wmo, cycle, direction] = ["float", "cycle", "direction"].map((wanted) => row[columns.findIndex((column) => column.name === wanted)]);
  if (!wmo) return undefined;
  if (name === "float") return { page: "float", wmo: String(wmo) };
  if (typeof direction !== "string") return undefined;
  return { page: "profile", id: `${wmo}_${String(cycle).padStart(3, "0")}${direction.startsWith("D") ? "D" : ""}` };
}

export function AnswerTable({ table: { columns, rows, totalRows } }: { table: Table }) {
  const [sort, setSort] = useState<Sort>();
  const [shown, setShown] = useState(rowsAtOnce);
  const sorted = useMemo(() => (sort ? sortRows(rows, sort) : rows), [rows, sort]);
  const numeric = useMemo(() => columns.map((_, index) => rows.some((row) => typeof row[index] === "number")), [columns, rows]);

  return (
    <div>
      {/* The box takes focus so that the keyboard can scroll it. */}
      <div
        role="group"
        aria-label="Table"
        tabIndex={0}
        onScroll={({ currentTarget: box }) => box.scrollTop + 2 * box.clientHeight > box.scrollHeight && setShown(Math.min(rows.length, shown * 2))}
        className="border-line scrolls-sideways max-h-80 w-fit max-w-full overflow-auto rounded-lg border"
      >
        <table aria-rowcount={rows.length + 1} className="text-sm whitespace-nowrap tabular-nums">
          <thead className="bg-page text-soft sticky top-0">
            <tr>
              {columns.map(({ name, unit }, index) => {
                const label = <span className="block w-max max-w-32 whitespace-normal sm:max-w-none">{withUnit(name.replaceAll("_", " "), unit)}</span>;
                const order = sort?.column !== index ? undefined : sort.descending ? "descending" : "ascending";
                const Arrow = order ? { ascending: ArrowUp, descending: ArrowDown }[order] : ChevronsUpDown;
                return (
                  <th key={index} scope="col" aria-sort={order} className={`px-3 py-2 align-bottom font-medium ${numeric[index] ? "text-right" : "text-left"}`}>
                    {rows.length === 1 ? (
                      label
                    ) : (
                      <button
                        type="button"
                        onClick={() => setSort(nextSort(sort, index))}
                        className={`hover:text-accent inline-flex items-center gap-1 [text-align:inherit] ${numeric[index] ? "flex-row-reverse" : ""} ${order ? "text-accent" : ""}`}
                      >
                        {label}
                        <Arrow aria-hidden className={`size-3 shrink-0 ${order ? "" : "opacity-50"}`} />
                      </button>
                    )}
                  </th>
                );
              })}
            </tr>
          </thead>
          <tbody>
            {sorted.slice(0, shown).map((row, rowIndex) => (
              <tr key={rowIndex} className="border-line border-t">
                {columns.map((column, index) => {
                  const text = cellText(row[index] ?? null, column);
                  const route = routeOf(columns, row, column.name);
                  return (
                    <td key={index} className={`px-3 py-2 ${numeric[index] ? "text-right" : ""}`}>
                      {route ? (
                        <a href={hrefOf(route)} className="link">
                          {text}
                        </a>
                      ) : (
                        text
                      )}
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {totalRows > 1 && (
        <p className="text-soft mt-2 text-xs">
          {totalRows > rows.length
            ? `The first ${formatCount(rows.length)} of ${countOf(totalRows, "row")}. Sorting reorders these alone; the download has them all.`
            : countOf(totalRows, "row")}
        </p>
      )}
    </div>
  );
}
