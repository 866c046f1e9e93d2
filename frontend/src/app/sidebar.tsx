import { Braces, Database, LayoutDashboard, type LucideIcon, Map, MessageSquare, Monitor, Moon, Plus, Settings, Sun } from "lucide-react";
import { useLastConversation } from "@/api/ask";
import { setLatestIntent } from "@/api/latest-intent";
import { Segmented } from "@/components/segmented";
import { Account } from "@/features/account/account";
import { forgetConversation, stopRuns } from "@/features/chat/conversations";
import { History } from "@/features/history/history";
import { useMode } from "@/lib/mode";
import { hrefOf, navigate, type Route } from "@/lib/routes";
import { useThemeChoice } from "@/lib/theme";
import icon from "./icon.svg";

const sections: { label: string; Icon: LucideIcon; route: Route }[] = [
  { label: "Map", Icon: Map, route: { page: "map" } },
  { label: "Dashboard", Icon: LayoutDashboard, route: { page: "dashboard" } },
  { label: "Data", Icon: Database, route: { page: "data" } },
  { label: "Settings", Icon: Settings, route: { page: "settings" } },
];

const modes = [
  { value: "explorer", label: "Explorer" },
  { value: "power", label: "Power" },
] as const;

const themes = [
  { value: "system", label: "As the system", icon: <Monitor aria-hidden /> },
  { value: "light", label: "Light", icon: <Sun aria-hidden /> },
  { value: "dark", label: "Dark", icon: <Moon aria-hidden /> },
] as const;

const link =
  "text-soft hover:bg-wash hover:text-ink aria-[current=page]:bg-wash aria-[current=page]:text-ink flex items-center gap-2.5 rounded-lg px-2.5 py-2 text-sm font-medium [&>svg]:size-4";

export function Brand() {
  return (
    <a href="#/" className="flex w-fit items-center gap-2.5 rounded-lg font-serif text-xl font-medium">
      <img src={icon} alt="" className="size-7" />
      FloatChat
    </a>
  );
}

export function Sidebar({ route }: { route: Route }) {
  const { id: conversation } = useLastConversation();
  const { mode } = useMode();
  const { choice } = useThemeChoice();
  const current = route.page === "chat" ? route.conversation : undefined;

  function leave(id: string) {
    if (id === current) navigate({ page: "chat" }, { replace: true });
    if (id === conversation) {
      useLastConversation.setState({ id: undefined });
      setLatestIntent(undefined);
    }
    // The page changes after this event, and until then would load the conversation again.
    setTimeout(() => forgetConversation(id));
  }

  return (
    <div className="flex h-full flex-col gap-5 overflow-y-auto p-3">
      <div className="px-1.5 pt-2">
        <Brand />
      </div>
      <a href="#/" className="button justify-start gap-2.5 px-2.5">
        <Plus aria-hidden />
        New conversation
      </a>
      <nav aria-label="Sections" className="-mt-2 space-y-0.5">
        {[{ label: "Chat", Icon: MessageSquare, route: { page: "chat", conversation } as Route }, ...sections].map(({ label, Icon, route: target }) => (
          <a key={label} href={hrefOf(target)} aria-current={target.page === route.page ? "page" : undefined} className={link}>
            <Icon aria-hidden />
            {label}
          </a>
        ))}
        {mode === "power" && (
          <a href="/graphiql" target="_blank" className={link}>
            <Braces aria-hidden />
            GraphiQL
          </a>
        )}
      </nav>
      <History current={current} onDeleting={stopRuns} onDeleted={leave} />
      <Account />
      <div className="flex justify-between gap-1">
        <Segmented label="Mode" options={modes} value={mode} onChange={(next) => useMode.setState({ mode: next })} />
        <Segmented label="Theme" options={themes} value={choice} onChange={(next) => useThemeChoice.setState({ choice: next })} />
      </div>
    </div>
  );
}
