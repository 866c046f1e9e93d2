const samples = [104, 91, 79, 68, 58, 49, 41, 34, 28];

/** A float's ten-day cycle: it sinks, drifts, dives deeper, and measures on its way up. */
export function Dive() {
  return (
    <svg aria-hidden viewBox="0 0 360 124" fill="none" className="text-soft w-full max-w-sm overflow-visible text-[10px]">
      <path d={`M0 16q7.5-4 15 0${"t15 0".repeat(23)}`} stroke="currentColor" opacity="0.45" />
      <path d="M14 20c4 34 8 46 30 46h170c22 0 22 50 46 50q14 0 16-12" stroke="currentColor" strokeDasharray="1 5" strokeLinecap="round" />
      {samples.map((y) => (
        <circle key={y} cx={276 + (104 - y) / 10} cy={y} r="2" className="fill-accent" />
      ))}
      <path d="M285-4v10" stroke="#d9a323" strokeLinecap="round" />
      <rect x="281.5" y="4" width="7" height="19" rx="3.5" fill="#f2c14e" />
      <g fill="currentColor">
        <text x="76" y="58">drifts at 1000 m</text>
        <text x="146" y="118">dives to 2000 m</text>
        <text x="292" y="66">measures</text>
        <text x="292" y="78">as it rises</text>
      </g>
    </svg>
  );
}
