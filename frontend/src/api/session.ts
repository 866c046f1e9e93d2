import { create } from "zustand";
import { sentenceIn, unreachable } from "./problem";

export interface Session {
  mode: "LOCAL" | "PRIVATE" | "PUBLIC";
  /** Whether people can sign in through the institute's identity provider. */
  provider: boolean;
  /** Null for someone who has not been let in. */
  role: "READER" | "ADMINISTRATOR" | null;
  /** Null for someone who has not signed in. */
  name: string | null;
}

const route = "/auth/session";

/** Until the server has said otherwise, it is one on this machine. */
export const useSession = create<Session>(() => ({ mode: "LOCAL", provider: false, role: "ADMINISTRATOR", name: null }));

export const useIsAdministrator = () => useSession(({ role }) => role === "ADMINISTRATOR");

export const useIsGuest = () => useSession(({ mode, name }) => mode === "PUBLIC" && name === null);

/** A server that does not answer leaves the session as it was, and the page then says so. */
export async function loadSession(): Promise<void> {
  const reply = await fetch(route).catch(() => undefined);
  if (reply?.ok) useSession.setState((await reply.json()) as Session);
}

/** Returns why the server refused. Otherwise the page starts again, since all that it holds was someone else's. */
async function changeSession(request: RequestInit): Promise<string | undefined> {
  const reply = await fetch(route, request).catch(() => undefined);
  if (reply?.ok) return void location.reload();
  return (reply && sentenceIn(await reply.text())) ?? unreachable;
}

export const signIn = (token: string) => changeSession({ method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify({ token }) });

export const signOut = () => changeSession({ method: "DELETE" });

export const providerHref = () => `/auth/login?${new URLSearchParams({ back: location.hash }).toString()}`;
