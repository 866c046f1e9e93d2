import type { PlaceInput } from "@/api/generated";
import { latitudeText, longitudeText, positionText } from "./degrees";

/** A place in a few words, for a chip. */
export function describePlace({ label, region, box, near, line, polygon }: PlaceInput): string {
  const radius = (near ?? line)?.radiusKm;
  const reach = radius ? `within ${Math.round(radius)} km of` : "near";
  if (label) return near || line ? `${reach} ${label}` : label.replace(/^the /, "");
  const parts = [
    region,
    box && `${latitudeText(box.south)} to ${latitudeText(box.north)}, ${longitudeText(box.west)} to ${longitudeText(box.east)}`,
    near && `${reach} ${positionText(near)}`,
    line && `${reach} a line of ${line.points.length} points`,
    polygon?.length && `drawn area of ${polygon.length} corners`,
  ];
  return parts.filter(Boolean).join(", ");
}
