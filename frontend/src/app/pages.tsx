import { lazy } from "react";
import { Empty } from "@/components/states";
import { ConversationView } from "@/features/chat/conversation-view";
import type { Status } from "@/features/status/use-status";
import { capitalised } from "@/lib/format";
import type { Route } from "@/lib/routes";
import { Turn } from "./turn";
import { Welcome } from "./welcome";

const DashboardPage = lazy(async () => ({ default: (await import("@/features/dashboard/dashboard-page")).DashboardPage }));
const DataPage = lazy(async () => ({ default: (await import("@/features/data/data-page")).DataPage }));
const MapPage = lazy(async () => ({ default: (await import("@/features/map/map-page")).MapPage }));
const FloatPage = lazy(async () => ({ default: (await import("@/features/floats/float-page")).FloatPage }));
const ProfilePage = lazy(async () => ({ default: (await import("@/features/floats/profile-page")).ProfilePage }));
const SentenceModel = lazy(async () => ({ default: (await import("@/features/knowledge/sentence-model")).SentenceModel }));
const SettingsPage = lazy(async () => ({ default: (await import("@/features/settings/settings-page")).SettingsPage }));

export function Page({ route, status }: { route: Route; status: Status | undefined }) {
  switch (route.page) {
    case "chat": {
      const { conversation, turn } = route;
      if (conversation === undefined) return <Welcome status={status} />;
      return (
        <ConversationView id={conversation} turn={turn}>
          {(exchange, isLast) => <Turn key={exchange.key} conversation={conversation} exchange={exchange} isLast={isLast} />}
        </ConversationView>
      );
    }
    case "map":
      return <MapPage />;
    case "float":
      return <FloatPage wmo={route.wmo} />;
    case "profile":
      return <ProfilePage id={route.id} />;
    case "dashboard":
      return <DashboardPage />;
    case "data":
      return <DataPage status={status} />;
    case "settings":
      return (
        <SettingsPage>
          <SentenceModel />
        </SettingsPage>
      );
    case "missing":
      return (
        <div className="page">
          <h1 className="sr-only">Not found</h1>
          <Empty title="There is no such page">
            <a href="#/" className="link">
              Ask a question
            </a>
          </Empty>
        </div>
      );
  }
}

export function titleOf(route: Route): string | undefined {
  if (route.page === "float") return `Float ${route.wmo}`;
  if (route.page === "profile") return `Profile ${route.id}`;
  if (route.page === "missing") return "Not found";
  return route.page === "chat" ? undefined : capitalised(route.page);
}
