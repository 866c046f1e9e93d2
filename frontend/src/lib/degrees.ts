function degrees(value: number, positive: string, negative: string): string {
  const size = Number(Math.abs(value).toFixed(2));
  return size % 180 === 0 ? `${size}°` : `${size}°${value > 0 ? positive : negative}`;
}

export const latitudeText = (latitude: number) => degrees(latitude, "N", "S");

/** Takes a longitude that has run on past 180°. */
export const longitudeText = (longitude: number) => degrees(longitude - 360 * Math.round(longitude / 360), "E", "W");

export const positionText = ({ latitude, longitude }: { latitude: number; longitude: number }) => `${latitudeText(latitude)} ${longitudeText(longitude)}`;
