import { CombinedGraphQLErrors } from "@apollo/client";
import { useApolloClient } from "@apollo/client/react";
import { FileUp, Layers, Pentagon, Search, Spline, Square } from "lucide-react";
import { type ChangeEvent, type SubmitEvent, useRef, useState } from "react";
import { ReadLineDocument } from "@/api/generated";
import { messageOf } from "@/api/problem";
import { type Fleet, sightingAt } from "./fleet";
import type { Tool } from "./shapes";
import { choose, useMapState } from "./store";
import type { Sketch } from "./use-sketch";

const tools = [
  { tool: "box", name: "Box", Icon: Square },
  { tool: "polygon", name: "Polygon", Icon: Pentagon },
  { tool: "line", name: "Line", Icon: Spline },
] as const;

const hints: Record<Tool, string> = {
  box: "Drag a box, or pick two opposite corners.",
  polygon: "Pick each corner, and the last one twice.",
  line: "Pick each point, and the last one twice.",
};

// The server takes a request of 1 MiB, and quotes and line ends grow in JSON.
const largestFile = 750_000;

const toolButton = "button-quiet aria-pressed:bg-accent-wash";

export function Toolbar({ fleet, sketch }: { fleet: Fleet | undefined; sketch: Sketch }) {
  const client = useApolloClient();
  const [streets, filtered, hasPanel] = [useMapState((state) => state.streets), useMapState(({ days }) => days !== undefined), useMapState(({ choice }) => choice !== undefined)];
  const fileInput = useRef<HTMLInputElement>(null);
  const [problem, setProblem] = useState<string>();

  const loadLine = async ({ target }: ChangeEvent<HTMLInputElement>) => {
    const file = target.files?.[0];
    if (!file) return;
    sketch.start(undefined);
    try {
      if (file.size > largestFile) return setProblem(`${file.name} is over ${largestFile / 1000} kB. Keep only the track's positions.`);
      const { data } = await client.query({ query: ReadLineDocument, variables: { text: await file.text() }, fetchPolicy: "no-cache" });
      const { points, radiusKm } = data!.readLine;
      choose({ place: { line: { points: points.map(({ latitude, longitude }) => ({ latitude, longitude })), radiusKm } }, offMap: true });
      setProblem(undefined);
    } catch (error) {
      const advice = CombinedGraphQLErrors.is(error) ? (error.errors[0]?.extensions?.suggestions as string[] | undefined) : [];
      setProblem([`${file.name}:`, messageOf(error), ...(advice ?? [])].join(" "));
    } finally {
      target.value = "";
    }
  };

  const find = (event: SubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    const wmo = (new FormData(event.currentTarget).get("wmo") as string).trim();
    if (!fleet || !wmo) return;
    const index = fleet.wmos.indexOf(wmo);
    setProblem(index < 0 ? `Float ${wmo} has no position ${filtered ? "in this period" : "in the loaded data"}.` : undefined);
    if (index >= 0) choose({ float: sightingAt(fleet, index), offMap: true });
  };

  return (
    <div className="pointer-events-none absolute inset-x-3 top-3 flex flex-col items-start gap-2 *:pointer-events-auto">
      <div className="card flex max-w-full items-center gap-0.5 p-1 shadow-sm">
        {tools.map(({ tool, name, Icon }) => (
          <button key={tool} type="button" aria-pressed={sketch.tool === tool} title={`Draw a ${tool}`} onClick={() => sketch.start(sketch.tool === tool ? undefined : tool)} className={toolButton}>
            <Icon aria-hidden />
            <span className="max-lg:sr-only">{name}</span>
          </button>
        ))}
        <button type="button" title="Load a line from a GeoJSON or CSV file" onClick={() => fileInput.current!.click()} className={toolButton}>
          <FileUp aria-hidden />
          <span className="max-lg:sr-only">Load a line</span>
        </button>
        <input ref={fileInput} type="file" hidden accept=".geojson,.json,.csv,.tsv,.txt" onChange={(event) => void loadLine(event)} />
        <span className="bg-line mx-1 h-5 w-px shrink-0" />
        <button type="button" aria-pressed={streets} title="Load map tiles from openstreetmap.org" onClick={() => useMapState.setState({ streets: !streets })} className={toolButton}>
          <Layers aria-hidden />
          <span className="max-lg:sr-only">OpenStreetMap</span>
        </button>
        <form role="search" onSubmit={find} className="relative ml-1 min-w-0">
          <Search aria-hidden className="text-soft pointer-events-none absolute top-2.5 left-2 size-4" />
          <input name="wmo" aria-label="Find a float by its WMO number" placeholder="Float number" enterKeyHint="search" autoComplete="off" onChange={() => setProblem(undefined)} className="field border-line w-36 max-w-full pr-1 pl-7" />
        </form>
      </div>
      {sketch.tool && (
        <div className="card flex flex-wrap items-center gap-x-2 py-1 pr-1 pl-3 text-sm shadow-sm">
          <p role="status">{hints[sketch.tool]}</p>
          {sketch.tool !== "box" && (
            <>
              <button type="button" disabled={sketch.corners.length === 0} onClick={sketch.undo} className="button-quiet">
                Undo
              </button>
              <button type="button" disabled={!sketch.canFinish} onClick={() => sketch.finish()} className="button">
                Finish
              </button>
            </>
          )}
          <button type="button" onClick={() => sketch.start(undefined)} className="button-quiet">
            Cancel
          </button>
        </div>
      )}
      {problem && (
        <div role="alert" className={`card border-failure/40 flex max-w-lg items-center gap-2 py-1 pr-1 pl-3 text-sm wrap-anywhere shadow-sm ${hasPanel ? "md:ml-86" : ""}`}>
          {problem}
          <button type="button" onClick={() => setProblem(undefined)} className="button-quiet">
            Dismiss
          </button>
        </div>
      )}
    </div>
  );
}
