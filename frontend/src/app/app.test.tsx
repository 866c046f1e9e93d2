import { act, screen, waitFor, within } from "@testing-library/react";
import { describe, expect, test } from "vitest";
import { answer } from "@/testing/fixtures";
import { renderApp } from "@/testing/render-app";

const completed = (more) => ({ __typename: "Completed", answer: answer(more) });
const partial = (part, more) => ({ __typename: "PartialResult", part, answer: answer(more), charts: [] });
const refinement = { round: 1, change: "Widened the area.", reason: "Few.", helped: true, text: "More.", adopt: { question: "wider" } };
const textOf = (role, name) => screen.getByRole(role, { name }).textContent;

describe("the first screen", () => {
  test("says what is loaded, and asks a starter", async () => {
    const { server, press } = renderApp();
    await screen.findByText(/3,400 profiles from 12 floats/);
    expect(screen.queryByText(/simulated/i)).toBeNull();
    await press(/Red Sea/);
    await waitFor(() => expect(server.inputs).toMatchObject([{ question: "How warm is the Red Sea?" }]));
  });

  test("warns of simulated data", async () => {
    renderApp({ simulated: true });
    expect((await screen.findByRole("complementary")).textContent).toMatch(/^Simulated data/);
  });

  test("tells how to fill an empty store, in place of starters", async () => {
    renderApp({ profiles: 0, floats: 0, first: null, last: null });
    await screen.findByRole("button", { name: /Fetch the real Arabian Sea/ });
    expect(screen.queryByRole("group", { name: "Try" })).toBeNull();
  });
});

describe("a run", () => {
  test("shows each event as it arrives, and ignores unknown ones", async () => {
    const { server, ask } = renderApp();
    await ask("how warm");
    expect(textOf("status", "Progress")).toBe("Reading the question…");
    await server.send({ __typename: "Interpreted" }, { __typename: "Pondered", sequence: undefined });
    expect(textOf("status", "Progress")).toBe("Planning…");
    await server.send({ __typename: "Planned", plan: { steps: [{ id: "a" }, { id: "b" }] } }, { __typename: "StepFinished", step: { id: "a", actual: {} } });
    expect(textOf("status", "Progress")).toBe("Computing: 1 of 2 steps done");
    await server.send(partial("ESTIMATE", { text: "So far.", covered: 0.25 }));
    screen.getByText("So far.");
    expect(screen.getByText("Estimate").parentElement.textContent).toBe("Estimatefrom 25% of the profiles");
    await server.send(partial("EVIDENCE"), { __typename: "Refined", sequence: 8, refinement }, { __typename: "Refined", sequence: 8, refinement });
    expect(screen.getAllByText("Widened the area.")).toHaveLength(1);
    await server.send({ ...completed({ text: "In the end." }), sequence: 9 });
    screen.getByText("In the end.");
    expect(textOf("status", "Progress")).toBe("Done");
  });

  test("that is stopped keeps its estimate marked as one, drops what waited, and is no error", async () => {
    const { server, ask, press } = renderApp();
    await ask("slow");
    await server.send(partial("ESTIMATE", { covered: 0.5 }));
    await ask("next");
    await press("Stop");
    expect(server.cancelled).toEqual(["1"]);
    await server.send({ __typename: "Failed", error: { code: "CANCELLED", message: "Cancelled." } });
    await waitFor(() => expect(screen.getAllByText("You stopped this run.")).toHaveLength(2));
    screen.getByText("Estimate");
    expect(screen.queryByRole("alert")).toBeNull();
    expect(server.inputs).toHaveLength(1);
  });

  test("can be stopped while the server is out of reach", async () => {
    const { server, ask, press } = renderApp();
    await ask("slow");
    await server.send({ __typename: "Interpreted" });
    server.down = true;
    await press("Stop");
    await screen.findByText("You stopped this run.");
  });

  test("that fails gives the cause, and can be tried again", async () => {
    const { server, ask, press } = renderApp();
    await ask("slow");
    await server.send({ __typename: "Failed", error: { message: "It took too long.", suggestions: ["Narrow it."], requestId: "r7" } });
    expect(screen.getByRole("alert").textContent).toContain("It took too long.Narrow it.Request r7");
    await press("Try again");
    await waitFor(() => expect(server.inputs.map(({ question }) => question)).toEqual(["slow", "slow"]));
  });

  test("that is refused offers no retry", async () => {
    const { server, ask } = renderApp();
    server.userErrors = [{ message: "The question is too long.", suggestions: [] }];
    await ask("long");
    const alert = await screen.findByRole("alert");
    expect(alert.textContent).toContain("The question is too long.");
    expect(within(alert).queryByRole("button")).toBeNull();
  });

  test("says so when the server is down", async () => {
    const { server, ask } = renderApp();
    server.down = true;
    await ask("anything");
    await screen.findByText(/could not be reached/);
  });

  test.each(["complete", "error"])("does not wait for ever after its stream's early %s", async (ending) => {
    const { server, ask } = renderApp();
    await ask("anything");
    await server.send({ __typename: "Interpreted" });
    act(() => server.stream[ending](new Error("Socket closed")));
    await screen.findByText(/could not be reached/);
    expect(textOf("status", "Progress")).toBe("");
  });
});

describe("an answer", () => {
  test("shows its number with all that it rests on", async () => {
    const { server, ask } = renderApp();
    await ask("how warm");
    await server.send(
      completed({
        simulated: true,
        headline: { value: -1.2345, unit: "°C", label: "mean temperature", decimals: 2 },
        warnings: [{ text: "Few values.", remedy: null }],
        assumptions: [{ text: "At the surface." }],
        reading: { question: "🌊 blorp warm", spans: [{ start: 2, end: 7, role: "UNKNOWN" }] },
        evidence: { profiles: 24, floats: 9, matchedProfiles: 30, first: null, last: null, valuesRemoved: 1, dataModes: [{ mode: "DELAYED", profiles: 24 }] },
        table: {
          columns: [{ name: "year", unit: "", decimals: 0 }, { name: "mixed_layer_depth", unit: "m", decimals: 1 }],
          rows: [[2023, 41.26], [2024, null]],
          totalRows: 1500,
        },
      }),
    );
    screen.getByText("Simulated");
    expect(screen.getByText("−1.23").textContent).toBe("−1.23 °C");
    expect(textOf("list", "Warnings")).toContain("Few values.");
    expect(textOf("group", "Assumed")).toContain("At the surface.");
    expect(screen.getByTitle("Not understood").textContent).toBe("blorp");
    expect(textOf("group", "Evidence")).toMatch(/24 of 30 matched.*24 delayed.*1 value, by quality control/);
    screen.getByRole("columnheader", { name: "mixed layer depth [m]" });
    expect(screen.getAllByRole("cell").map((cell) => cell.textContent)).toEqual(["2023", "41.3", "2024", "–"]);
    screen.getByText(/The first 2 of 1,500 rows/);
  });

  test.each([
    ["PARTIAL", "Partial answer"],
    ["NO_DATA", "No data"],
    ["NEEDS_CLARIFICATION", "Needs clarification"],
    ["OUT_OF_SCOPE", "Beyond Argo’s data"],
  ])("that is %s says so, and is no error", async (status, label) => {
    const { server, ask } = renderApp();
    await ask("hm");
    await server.send(completed({ status }));
    screen.getByText(label);
    expect(screen.queryByRole("alert")).toBeNull();
  });
});

describe("a conversation", () => {
  const intent = { __typename: "Intent", subject: "FLOATS", places: [{ __typename: "Place", region: "Red Sea" }] };

  test("sends a picked interpretation with the original words, and a suggestion as its own", async () => {
    const { server, ask, press } = renderApp();
    await ask("red");
    await server.send(completed({ status: "NEEDS_CLARIFICATION", interpretations: [{ question: "floats in the Red Sea", intent }] }));
    await press("floats in the Red Sea");
    await server.send(completed({ suggestions: [{ question: "and by year" }] }));
    await press("and by year");
    const { conversationId } = server.inputs[0];
    await waitFor(() => expect(server.inputs).toHaveLength(3));
    expect(server.inputs).toEqual([
      { conversationId, question: "red" },
      { conversationId, question: "red", intent: { subject: "FLOATS", places: [{ region: "Red Sea" }] } },
      { conversationId, question: "and by year" },
    ]);
  });

  test("holds a follow-up back until the turn that it builds on has ended", async () => {
    const { server, ask } = renderApp();
    await ask("first");
    await ask("second");
    expect(server.inputs).toHaveLength(1);
    await server.send(completed());
    await waitFor(() => expect(server.inputs).toHaveLength(2));
  });

  test("starts afresh under a new ID", async () => {
    const { server, ask, press } = renderApp();
    await ask("first");
    await press("New conversation", "link");
    await screen.findByText("Ask the ocean.");
    await ask("second");
    expect(screen.getAllByRole("article")).toHaveLength(1);
    expect(server.inputs[1].conversationId).not.toBe(server.inputs[0].conversationId);
  });
});
