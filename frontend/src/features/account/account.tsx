import { LogIn, LogOut } from "lucide-react";
import { removeModel } from "@/api/model-choice";
import { signOut, useSession } from "@/api/session";
import { Popover } from "@/components/popover";
import { Refusal } from "@/components/states";
import { useAction } from "@/lib/use-action";
import { SignIn } from "./sign-in";

/** Who is signed in. A server with no sign-in shows nothing. */
export function Account() {
  const { mode, name, role } = useSession();
  const { failure, attempt } = useAction();
  if (mode === "LOCAL") return null;
  // The next person at this browser must not spend this one's key.
  const leave = () => removeModel().then(signOut);
  return (
    <div role="group" aria-label="Account" className="border-line -mb-2 border-t pt-3 pl-2.5 text-sm">
      <div className="flex items-center gap-2">
        <p className="min-w-0 flex-1">
          <span className="block truncate font-medium">{name ?? "Guest"}</span>{" "}
          <span className="text-soft text-xs">{name === null ? "History is kept for a week" : role === "ADMINISTRATOR" ? "Administrator" : "Reader"}</span>
        </p>
        {name === null ? (
          <Popover
            label="Sign in"
            className="w-80"
            trigger={
              <button type="button" className="button-quiet shrink-0">
                <LogIn aria-hidden />
                Sign in
              </button>
            }
          >
            {() => <SignIn />}
          </Popover>
        ) : (
          <button type="button" onClick={() => attempt(leave)} className="button-quiet shrink-0">
            <LogOut aria-hidden />
            Sign out
          </button>
        )}
      </div>
      <Refusal text={failure} />
    </div>
  );
}
