export interface TipProps {
  /** Pixels from the top left corner of the positioned parent, which is this wide and high. */
  x: number;
  y: number;
  width: number;
  height: number;
  lines: string[];
}

/** Describes what is under the pointer, on the side that has more room. */
export function Tip({ x, y, width, height, lines }: TipProps) {
  const across = x < width / 2 ? { left: x + 12, maxWidth: width - x - 16 } : { right: width - x + 12, maxWidth: x - 16 };
  const down = y < height / 2 ? { top: y + 8 } : { bottom: height - y + 8 };
  return (
    <div role="tooltip" style={{ ...across, ...down }} className="border-edge bg-card text-soft pointer-events-none absolute z-[650] rounded-md border px-2 py-1 text-xs shadow-md">
      {lines.map((line, index) => (
        <p key={index} className="first:text-ink first:font-medium">
          {line}
        </p>
      ))}
    </div>
  );
}
