import { useApolloClient } from "@apollo/client/react";
import { useEffect, useState } from "react";
import { type PlaceInput, PlaceOutlineDocument } from "@/api/generated";
import type { Outline } from "./paint";

const none: Outline[] = [];

/** The edges of some places, once all have come. A place that has none is left out. */
export function useOutlines(places: readonly PlaceInput[]): Outline[] | undefined {
  const client = useApolloClient();
  const key = JSON.stringify(places);
  const [loaded, setLoaded] = useState<{ key: string; outlines: Outline[] }>();
  useEffect(() => {
    let wanted = true;
    const requests = (JSON.parse(key) as PlaceInput[]).map((place) => client.query({ query: PlaceOutlineDocument, variables: { place } }));
    void Promise.allSettled(requests).then((results) => {
      const outlines = results.flatMap((result) => (result.status === "fulfilled" && result.value.data ? [result.value.data.outline] : []));
      if (wanted) setLoaded({ key, outlines });
    });
    return () => void (wanted = false);
  }, [client, key]);
  if (places.length === 0) return none;
  return loaded?.key === key ? loaded.outlines : undefined;
}
