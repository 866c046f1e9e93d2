import { useApolloClient } from "@apollo/client/react";
import { useEffect, useState } from "react";
import { CompletionsDocument } from "@/api/generated";

const pauseMilliseconds = 80;

/** Whole questions that continue the words. Those for earlier words stay, while they fit, until the next arrive. */
export function useCompletions(words: string): string[] {
  const client = useApolloClient();
  const [found, setFound] = useState<{ prefix: string; completions: readonly string[] }>({ prefix: "", completions: [] });
  const prefix = words.trimStart();

  useEffect(() => {
    if (prefix.length < 2) return;
    let wanted = true;
    const timer = setTimeout(() => {
      client.query({ query: CompletionsDocument, variables: { prefix }, fetchPolicy: "no-cache" }).then(
        ({ data }) => wanted && setFound({ prefix, completions: data?.completions ?? [] }),
        () => undefined, // Typing goes on without them, and the banner tells of a server that is down.
      );
    }, pauseMilliseconds);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [client, prefix]);

  if (prefix.length < 2) return [];
  const typed = prefix.toLowerCase();
  return found.completions.filter((one) => one.toLowerCase() !== typed.trimEnd() && (found.prefix === prefix || one.toLowerCase().startsWith(typed)));
}
