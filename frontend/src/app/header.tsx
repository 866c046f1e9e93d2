import icon from "./icon.svg";

const link = "text-soft hover:text-accent py-2 transition-colors";

export function Header({ onRestart }: { onRestart: (() => void) | undefined }) {
  return (
    <header className="mx-auto flex w-full max-w-5xl items-center gap-5 px-4 py-4 text-sm sm:px-6">
      <h1 className="mr-auto flex items-center gap-2.5 font-serif text-xl font-medium">
        <img src={icon} alt="" className="size-7" />
        FloatChat
      </h1>
      {onRestart && (
        <button type="button" onClick={onRestart} className={link}>
          New conversation
        </button>
      )}
      <a href="/graphiql" target="_blank" className={link}>
        API
      </a>
    </header>
  );
}
