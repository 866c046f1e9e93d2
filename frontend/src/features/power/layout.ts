import type { StepFragment } from "@/api/generated";

type Step = Pick<StepFragment, "id" | "inputs">;

export interface Slot {
  row: number;
  /** In widths of a step from the middle. */
  column: number;
}

/** Puts each step in the row under its lowest input, and centres the rows. A plan lists every step after its inputs. */
export function layOut(steps: readonly Step[]): Map<string, Slot> {
  const rows: string[][] = [];
  for (const { id, inputs } of steps) {
    const row = rows.findLastIndex((ids) => ids.some((one) => inputs.includes(one))) + 1;
    (rows[row] ??= []).push(id);
  }
  return new Map(rows.flatMap((ids, row) => ids.map((id, index) => [id, { row, column: index - (ids.length - 1) / 2 }] as const)));
}
