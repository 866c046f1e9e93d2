import { CombinedGraphQLErrors, ServerError } from "@apollo/client";

export const unreachable = "FloatChat’s server could not be reached. Check that floatchat serve is still running.";

/** The server's own sentence where there is one. A browser's words for a failed request help nobody. */
export function messageOf(error: unknown): string {
  if (ServerError.is(error)) return sentenceIn(error.bodyText) ?? error.message;
  return CombinedGraphQLErrors.is(error) ? error.message : unreachable;
}

/** Reads a refusal of the server's front door. A proxy's would not be JSON. */
export function sentenceIn(body: string): string | undefined {
  try {
    return (JSON.parse(body) as { errors?: { message: string }[] }).errors?.[0]?.message;
  } catch {
    return undefined;
  }
}

export function refusalOf(userErrors: readonly { message: string }[] | undefined): string | undefined {
  return userErrors?.map(({ message }) => message).join(" ") || undefined;
}
