import { useApolloClient } from "@apollo/client/react";
import { Suspense, useCallback, useEffect, useLayoutEffect, useRef } from "react";
import { AskContext, openChat, useLastConversation } from "@/api/ask";
import type { Question } from "@/api/question";
import { ErrorBoundary } from "@/components/error-boundary";
import { Loading } from "@/components/states";
import { askIn, startConversation } from "@/features/chat/conversations";
import { QuickStart } from "@/features/data/quick-start";
import { StatusBanner } from "@/features/status/status-banner";
import { useStatus } from "@/features/status/use-status";
import { hrefOf, useRoute } from "@/lib/routes";
import { Navigation } from "./navigation";
import { Page, titleOf } from "./pages";

export function App() {
  const client = useApolloClient();
  const route = useRoute();
  const { status, problem } = useStatus();
  const main = useRef<HTMLElement>(null);
  const title = titleOf(route);

  useLayoutEffect(() => {
    if (route.page === "chat") useLastConversation.setState({ id: route.conversation });
  }, [route]);

  // A link to a turn stays on its conversation's page, and a step through a float's cycles on the profile page.
  const pageKey = route.page === "chat" ? hrefOf({ ...route, turn: undefined }) : route.page;
  const scrollsItself = route.page === "chat" && route.conversation !== undefined;
  useEffect(() => {
    if (!scrollsItself) scrollTo(0, 0);
  }, [pageKey, scrollsItself]);

  const ask = useCallback(
    (question: Question) => {
      const id = useLastConversation.getState().id ?? startConversation();
      useLastConversation.setState({ id });
      openChat();
      askIn(client, id, question);
    },
    [client],
  );

  return (
    <AskContext value={ask}>
      <title>{title ? `${title} · FloatChat` : "FloatChat"}</title>
      <button type="button" onClick={() => main.current?.focus()} className="button-primary fixed top-2 left-2 z-[1400] not-focus:-translate-y-20">
        Skip to the content
      </button>
      <div className={`flex flex-col lg:flex-row ${route.page === "map" ? "h-dvh" : "min-h-dvh"}`}>
        <Navigation route={route} />
        <div className="flex min-h-0 min-w-0 flex-1 flex-col">
          <StatusBanner status={status} problem={problem} quickStart={<QuickStart className="font-medium underline underline-offset-2" />} />
          <main ref={main} tabIndex={-1} className="isolate flex min-h-0 flex-1 flex-col outline-none">
            <ErrorBoundary key={pageKey}>
              <Suspense fallback={<Loading label="Loading the page" className="m-6 h-64" />}>
                <Page route={route} status={status} />
              </Suspense>
            </ErrorBoundary>
          </main>
        </div>
      </div>
    </AskContext>
  );
}
