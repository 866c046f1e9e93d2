import { CombinedGraphQLErrors, ServerError } from "@apollo/client";

export const unreachable = "FloatChat’s server could not be reached. Check that floatchat serve is still running.";

/** The server's own sentence where there is one. A browser's words for a failed request help nobody. */
export function messageOf(error: unknown): string {
  return CombinedGraphQLErrors.is(error) || ServerError.is(error) ? error.message : unreachable;
}

export function refusalOf(userErrors: readonly { message: string }[] | undefined): string | undefined {
  return userErrors?.map(({ message }) => message).join(" ") || undefined;
}
