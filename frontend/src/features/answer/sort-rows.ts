import { monthNames } from "@/lib/format";

export type Cell = string | number | null;
export type Row = readonly Cell[];

export interface Sort {
  column: number;
  descending: boolean;
}

const text = new Intl.Collator("en", { numeric: true });

/** Months, seasons and bands of latitude come as words, and sort by what they name. */
function rank(cell: string | number): string | number {
  if (typeof cell === "number") return cell;
  const month = monthNames.indexOf(/^(\w+)( to \w+)?$/.exec(cell)?.[1] ?? "");
  if (month >= 0) return month;
  const band = /^([\d.]+)°([NS]?) to [\d.]+°[NS]?$/.exec(cell);
  return band ? Number(band[1]) * (band[2] === "S" ? -1 : 1) : cell;
}

/** Empty cells go last either way, and equal ones keep the answer's order. */
export function sortRows(rows: readonly Row[], { column, descending }: Sort): Row[] {
  return rows.toSorted((first, second) => {
    const [a = null, b = null] = [first[column], second[column]];
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    const [x, y] = [rank(a), rank(b)];
    const order = typeof x === "number" && typeof y === "number" ? x - y : text.compare(String(a), String(b));
    return descending ? -order : order;
  });
}

/** A heading's clicks go through rising, falling, and the answer's own order. */
export function nextSort(sort: Sort | undefined, column: number): Sort | undefined {
  if (sort?.column !== column) return { column, descending: false };
  return sort.descending ? undefined : { column, descending: true };
}
