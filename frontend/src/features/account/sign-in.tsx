import { useState } from "react";
import { providerHref, signIn, useSession } from "@/api/session";
import { Field } from "@/components/field";
import { Refusal } from "@/components/states";
import { useAction } from "@/lib/use-action";

export function SignIn() {
  const { provider } = useSession();
  const [token, setToken] = useState("");
  const { busy, failure, attempt } = useAction();
  return (
    <div className="space-y-5">
      {provider && (
        <a href={providerHref()} className="button-primary w-full">
          Sign in with your institute’s account
        </a>
      )}
      <form
        onSubmit={(event) => {
          event.preventDefault();
          attempt(() => signIn(token));
        }}
        className="space-y-3"
      >
        <Field label={provider ? "Or an API token" : "API token"} hint="Whoever runs this server can make one for you.">
          {(control) => <input {...control} type="password" autoComplete="current-password" required value={token} onChange={({ target }) => setToken(target.value)} />}
        </Field>
        <Refusal text={failure} />
        <button type="submit" aria-busy={busy} className={`w-full ${provider ? "button" : "button-primary"}`}>
          Sign in with the token
        </button>
      </form>
    </div>
  );
}
