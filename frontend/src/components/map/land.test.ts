import { expect, test } from "vitest";
import { unwrap } from "./land";

test("land that crosses 180° stays in one piece", () => {
  expect(unwrap([[179, 60], [-179, 61], [179, 62], [179, 60]]).x).toEqual([179, 181, 179, 179]);
});
