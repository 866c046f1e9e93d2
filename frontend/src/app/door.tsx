import { useSession } from "@/api/session";
import { SignIn } from "@/features/account/sign-in";
import { App } from "./app";
import icon from "./icon.svg";

/** The app, for someone who has been let in. */
export function Door() {
  const { role } = useSession();
  if (role) return <App />;
  return (
    <main className="grid min-h-dvh place-items-center p-5">
      <title>Sign in · FloatChat</title>
      <div className="card w-full max-w-sm space-y-6 p-7">
        <header className="space-y-2">
          <img src={icon} alt="" className="size-10" />
          <h1 className="font-serif text-3xl">Sign in to FloatChat</h1>
          <p className="text-soft text-sm">Ask about the ocean, and get answers from Argo float data.</p>
        </header>
        <SignIn />
      </div>
    </main>
  );
}
