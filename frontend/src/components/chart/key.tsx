import { withUnit } from "@/lib/format";
import { colourTicks } from "./colour-bar";
import { inkOf, type Palette } from "./palette";
import { type ChartSpec, type ColourBar, legendEntries } from "./spec";

const swatches = { LINE: "h-0.5 w-4", POINTS: "size-2 rounded-full", BARS: "size-2.5 rounded-xs", CELLS: "size-2.5", GUIDE: "h-px w-4" };

/** The legend and the colour bar, for the libraries that draw none. */
export function Key({ chart, palette }: { chart: ChartSpec; palette: Palette }) {
  const entries = legendEntries(chart);
  return (
    <>
      {entries.length > 0 && (
        <ul aria-label="Legend" className="text-soft flex shrink-0 flex-wrap gap-x-3 gap-y-0.5 text-xs">
          {entries.map((series) => (
            <li key={series.name} className="flex items-center gap-1.5">
              <span className={`shrink-0 ${series.dashed ? "w-4 border-t-2 border-dotted" : `bg-current ${swatches[series.mark]}`}`} style={{ color: inkOf(series, palette) }} />
              {series.name}
            </li>
          ))}
        </ul>
      )}
      {chart.colour && <ColourKey bar={chart.colour} />}
    </>
  );
}

function ColourKey({ bar }: { bar: ColourBar }) {
  return (
    <div className="text-soft mx-auto w-full max-w-md shrink-0 px-6 text-xs">
      <div className="h-2 rounded-xs" style={{ background: `linear-gradient(to right, ${bar.stops.join()})` }} />
      <div className="relative h-5">
        {colourTicks(bar, 4).map(({ value, text }) => (
          <span key={value} className="absolute top-0.5 -translate-x-1/2 whitespace-nowrap" style={{ left: `${(100 * (value - bar.min)) / (bar.max - bar.min)}%` }}>
            {text}
          </span>
        ))}
      </div>
      <p className="text-center">{withUnit(bar.label, bar.unit)}</p>
    </div>
  );
}
