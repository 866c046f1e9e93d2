import { useMemo, useSyncExternalStore } from "react";

/** Routes live in the hash, so the server has one page to serve and every link survives a reload. */
export type Route =
  | { page: "chat"; conversation?: string; turn?: number }
  | { page: "map" | "data" | "dashboard" | "settings" | "missing" }
  | { page: "float"; wmo: string }
  | { page: "profile"; id: string };

export function hrefOf(route: Route): string {
  switch (route.page) {
    case "chat":
      if (route.conversation === undefined) return "#/";
      return `#/c/${encodeURIComponent(route.conversation)}${route.turn ? `/${route.turn}` : ""}`;
    case "float":
      return `#/floats/${encodeURIComponent(route.wmo)}`;
    case "profile":
      return `#/profiles/${encodeURIComponent(route.id)}`;
    default:
      return `#/${route.page}`;
  }
}

export function parseRoute(hash: string): Route {
  let parts: string[];
  try {
    parts = hash.replace(/^#/, "").split("/").filter(Boolean).map(decodeURIComponent);
  } catch {
    return { page: "missing" };
  }
  const [section, name, turn] = parts;
  if (section === undefined) return { page: "chat" };
  if (section === "map" || section === "data" || section === "dashboard" || section === "settings") return { page: section };
  if (name === undefined) return { page: "missing" };
  if (section === "c") return { page: "chat", conversation: name, turn: /^[1-9]\d{0,8}$/.test(turn ?? "") ? Number(turn) : undefined };
  if (section === "floats") return { page: "float", wmo: name };
  return section === "profiles" ? { page: "profile", id: name } : { page: "missing" };
}

/** With `replace`, the Back button skips the page that is left. */
export function navigate(route: Route, { replace = false } = {}): void {
  if (replace) location.replace(hrefOf(route));
  else location.hash = hrefOf(route);
}

function onHashChange(listener: () => void) {
  addEventListener("hashchange", listener);
  return () => removeEventListener("hashchange", listener);
}

export function useRoute(): Route {
  const hash = useSyncExternalStore(onHashChange, () => location.hash);
  return useMemo(() => parseRoute(hash), [hash]);
}
