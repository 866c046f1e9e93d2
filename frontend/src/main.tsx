import { ApolloProvider } from "@apollo/client/react";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { createApolloClient } from "@/api/client";
import { loadSession } from "@/api/session";
import { Door } from "@/app/door";
import "@/app/theme.css";
import { followTheme } from "@/lib/theme";

followTheme();
await loadSession();

createRoot(document.getElementById("root")!).render(
  <StrictMode>
    <ApolloProvider client={createApolloClient()}>
      <Door />
    </ApolloProvider>
  </StrictMode>,
);
