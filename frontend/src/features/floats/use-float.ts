import { useApolloClient } from "@apollo/client/react";
import type { ApolloClient } from "@apollo/client";
import { useEffect, useState } from "react";
import { type CastFragment, FloatRecordDocument, type FloatRecordQuery } from "@/api/generated";

export type Cast = CastFragment;

export type FloatRecord = Omit<NonNullable<FloatRecordQuery["float"]>, "profiles"> & { casts: Cast[] };

/** A float with all its profiles, however many pages they take. Null when it is not loaded. */
export async function readFloat(client: ApolloClient, wmo: string, after?: string | null): Promise<FloatRecord | null> {
  const { data } = await client.query({ query: FloatRecordDocument, variables: { wmo, after }, fetchPolicy: "no-cache" });
  if (!data?.float) return null;
  const { profiles, ...facts } = data.float;
  const rest = profiles.pageInfo.hasNextPage ? await readFloat(client, wmo, profiles.pageInfo.endCursor) : null;
  return { ...facts, casts: [...profiles.nodes, ...(rest?.casts ?? [])] };
}

export function useFloat(wmo: string): { float?: FloatRecord | null; error?: Error; retry: () => void } {
  const client = useApolloClient();
  const [attempt, setAttempt] = useState(0);
  const key = `${attempt} ${wmo}`;
  const [read, setRead] = useState<{ key: string; float?: FloatRecord | null; error?: Error }>();
  useEffect(() => {
    let wanted = true;
    readFloat(client, wmo).then(
      (float) => wanted && setRead({ key, float }),
      (error: Error) => wanted && setRead({ key, error }),
    );
    return () => void (wanted = false);
  }, [client, wmo, key]);
  return { ...(read?.key === key && read), retry: () => setAttempt(attempt + 1) };
}
