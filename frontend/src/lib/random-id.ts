/** Stands in for crypto.randomUUID, which is missing where a team serves the app over plain HTTP. */
export function randomId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (word) => word.toString(36)).join("");
}
