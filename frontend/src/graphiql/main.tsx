import { createGraphiQLFetcher } from "@graphiql/toolkit";
import { GraphiQL } from "graphiql";
import { createClient } from "graphql-ws";
import { createRoot } from "react-dom/client";
import { httpEndpoint, socketEndpoint } from "@/api/endpoint";
import "./graphiql.css";

const fetcher = createGraphiQLFetcher({
  url: httpEndpoint,
  wsClient: createClient({ url: socketEndpoint }),
  enableIncrementalDelivery: false,
});

const firstQuery = `mutation Ask {
  ask(input: { question: "how warm was the Arabian Sea last month" }) {
    run {
      id
      answer {
        text
        headline { value unit }
        evidence { profiles floats }
      }
    }
    userErrors { code message }
  }
}
`;

// The app hands an answer's operation over in the hash. It is shown, and runs only when the user says so.
const handedOver = new URLSearchParams(location.hash.slice(1)).get("query") ?? undefined;

createRoot(document.getElementById("root")!).render(<GraphiQL fetcher={fetcher} defaultQuery={firstQuery} query={handedOver} />);
