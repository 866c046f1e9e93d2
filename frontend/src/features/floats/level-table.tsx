import { formatNumber, withUnit } from "@/lib/format";
import { FoldedTable } from "./folded-table";
import type { Level } from "./levels";
import type { Sensor } from "./use-sensors";

const cell = (value: number | null, decimals: number) => <td>{value === null ? "–" : formatNumber(value, decimals)}</td>;

export function LevelTable({ levels, sensor: { label, unit, decimals } }: { levels: Level[]; sensor: Sensor }) {
  const columns = ["Pressure [dbar]", "Depth [m]", withUnit("Raw", unit), "Raw flag", withUnit("Adjusted", unit), "Adjusted flag", "Error", "Used"];
  const rows = () =>
    levels.map((level, index) => (
      <tr key={index} className={level.good ? "" : "bg-caution-wash"}>
        {cell(level.pressure, 1)}
        {cell(level.depth, 1)}
        {cell(level.raw, decimals + 1)}
        {cell(level.rawFlag, 0)}
        {cell(level.adjusted, decimals + 1)}
        {cell(level.adjustedFlag, 0)}
        {cell(level.adjustedError, decimals + 1)}
        <td>{level.good ? "Yes" : "No"}</td>
      </tr>
    ));
  return <FoldedTable name={`Every level of ${label}`} columns={columns} rows={rows} className="[&_table]:text-right" />;
}
