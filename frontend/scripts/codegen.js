// Writes the types and documents of the app's GraphQL operations.
// It calls GraphQL Code Generator's core, since the generator's CLI needs Node 22.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { codegen } from "@graphql-codegen/core";
import * as typedDocuments from "@graphql-codegen/typed-document-node";
import * as operations from "@graphql-codegen/typescript-operations";
import { parse } from "graphql";

const filename = "src/api/generated.ts";
const read = (path) => parse(readFileSync(path, "utf8"));

const documents = readdirSync("src", { recursive: true })
  .filter((path) => path.endsWith(".graphql"))
  .sort()
  .map((path) => ({ location: `src/${path}`, document: read(`src/${path}`) }));

const source = await codegen({
  filename,
  schema: read("../schema.graphqls"),
  documents,
  pluginMap: { operations, typedDocuments },
  plugins: [{ operations: {} }, { typedDocuments: {} }],
  config: { scalars: { Time: "string", Cell: "string | number" }, strictScalars: true, useTypeImports: true },
});

writeFileSync(filename, source);
