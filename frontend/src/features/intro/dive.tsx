import "./dive.css";

// Kept in step with the path in dive.css.
const route = "M40 26C44 70 52 92 90 92H330C368 92 366 164 412 164C452 164 456 110 462 26";
const waves = `M0 26q10-5 20 0${"t20 0".repeat(31)}`;
const samples = [[444, 142], [449, 128], [452, 115], [454.5, 102], [456.3, 90], [457.7, 78], [459, 66], [460, 55], [461, 45]] as const;
const depths = [["1000 m", 92], ["2000 m", 164]] as const;

/** A float's ten-day cycle: it sinks, drifts, dives deeper, and measures on its way up. */
export function Dive({ playing }: { playing: boolean }) {
  return (
    <svg aria-hidden viewBox="0 0 640 180" fill="none" className={`dive text-soft w-full text-[17px] sm:text-[11px] ${playing ? "playing" : ""}`}>
      <defs>
        <linearGradient id="dive-sea" x2="0" y2="1">
          <stop stopColor="var(--color-accent)" stopOpacity="0.16" />
          <stop offset="1" stopColor="var(--color-accent)" stopOpacity="0" />
        </linearGradient>
      </defs>
      <path d={`${waves}V180H0z`} fill="url(#dive-sea)" />
      <path d={waves} stroke="var(--color-accent)" opacity="0.6" />
      {depths.map(([label, y]) => (
        <text key={label} x="632" y={y + 8} textAnchor="end" fill="currentColor">
          {label}
        </text>
      ))}
      <path d={route} stroke="currentColor" strokeDasharray="1 6" strokeLinecap="round" strokeWidth="1.4" />
      {samples.map(([x, y], index) => (
        <circle key={y} cx={x} cy={y} r="2.4" className="sample fill-accent" style={{ animationDelay: `${6.3 + index * 0.25}s` }} />
      ))}
      <path d="M496 164C498 120 502 84 514 64S580 50 588 42V32" pathLength="1" className="profile" stroke="var(--color-failure)" strokeWidth="2" strokeLinecap="round" />
      <text x="526" y="72" fill="currentColor" className="sample" style={{ animationDelay: "8.5s" }}>
        temperature
      </text>
      <g className="float">
        <path d="M0-22v14" stroke="var(--color-hull)" strokeWidth="1.6" strokeLinecap="round" />
        <rect x="-5" y="-10" width="10" height="26" rx="5" fill="var(--color-hull)" />
      </g>
    </svg>
  );
}
