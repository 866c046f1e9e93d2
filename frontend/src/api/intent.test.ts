import { readFileSync } from "node:fs";
import { buildSchema, getNamedType, isInputObjectType, Kind } from "graphql";
import { expect, test } from "vitest";
import { IntentFragmentDoc } from "./generated";

function inputPaths(type, prefix = "") {
  return Object.values(type.getFields()).flatMap((field) => {
    const inner = getNamedType(field.type);
    return isInputObjectType(inner) ? inputPaths(inner, `${prefix}${field.name}.`) : [prefix + field.name];
  });
}

function selectedPaths({ selectionSet }, prefix = "") {
  return selectionSet.selections.flatMap((selection) => {
    const name = selection.name.value;
    if (selection.kind === Kind.FRAGMENT_SPREAD) {
      return selectedPaths(IntentFragmentDoc.definitions.find((fragment) => fragment.name.value === name), prefix);
    }
    return selection.selectionSet ? selectedPaths(selection, `${prefix}${name}.`) : [prefix + name];
  });
}

// A field that was not selected would be dropped silently from a picked interpretation.
test("the Intent fragment selects exactly the fields of IntentInput", () => {
  const schema = buildSchema(readFileSync("../schema.graphqls", "utf8"));
  expect(selectedPaths(IntentFragmentDoc.definitions[0]).sort()).toEqual(inputPaths(schema.getType("IntentInput")).sort());
});
