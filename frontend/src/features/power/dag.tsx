import { Controls, type Edge, Handle, type Node, type NodeProps, Position, ReactFlow } from "@xyflow/react";
import "@xyflow/react/dist/base.css";
import "./dag.css";
import type { PlanFragment, StepFragment } from "@/api/generated";
import { capitalised, spoken } from "@/lib/format";
import { useMediaQuery } from "@/lib/use-media-query";
import { layOut } from "./layout";
import { formatTime, stateOf, type StepState } from "./step-state";

const height = 48;
const gap = { x: 12, y: 22 };

type StepNode = Node<{ step: StepFragment; state: StepState; chosen: boolean; choose: () => void }, "step">;

const looks: Record<StepState, string> = {
  waiting: "border-line bg-card",
  "not run": "border-edge border-dashed bg-card",
  running: "border-hull bg-caution-wash",
  done: "border-accent/50 bg-accent-wash",
  cached: "border-accent border-dashed bg-card",
};

function StepBox({ width, data: { step, state, chosen, choose } }: NodeProps<StepNode>) {
  return (
    <>
      <Handle type="target" position={Position.Top} isConnectable={false} className="opacity-0" />
      <button
        type="button"
        title={step.description}
        aria-pressed={chosen}
        data-state={state}
        onClick={choose}
        style={{ width, height }}
        className={`ring-accent pointer-events-auto block rounded-lg border px-2.5 text-left text-xs transition-colors duration-300 aria-pressed:ring-2 ${looks[state]}`}
      >
        <span className="flex justify-between gap-2">
          <span className="font-semibold">{capitalised(spoken(step.operator))}</span>{" "}
          <span className="text-soft tabular-nums">{state === "done" && step.actual ? formatTime(step.actual.milliseconds) : state}</span>
        </span>{" "}
        <span className="text-soft block truncate">{step.description}</span>
      </button>
      <Handle type="source" position={Position.Bottom} isConnectable={false} className="opacity-0" />
    </>
  );
}

const nodeTypes = { step: StepBox };

interface Props {
  plan: PlanFragment;
  running: boolean;
  chosen: string | undefined;
  onChoose: (id: string) => void;
}

export function Dag({ plan, running, chosen, onChoose }: Props) {
  const slots = layOut(plan.steps);
  // Where there is room, a step is wide enough for its words.
  const roomy = useMediaQuery("(min-width: 48rem)") && [...slots.values()].every(({ column }) => column < 1);
  const size = { width: roomy ? 280 : 176, height };
  const nodes = plan.steps.map((step): StepNode => {
    const { row, column } = slots.get(step.id)!;
    const data = { step, state: stateOf(step, plan, running), chosen: step.id === chosen, choose: () => onChoose(step.id) };
    return { id: step.id, type: "step", position: { x: column * (size.width + gap.x), y: row * (height + gap.y) }, ...size, measured: size, data };
  });
  const edges = nodes.flatMap(({ id, data }) =>
    data.step.inputs.map((source): Edge => ({ id: `${source}>${id}`, source, target: id, animated: data.state === "running" })),
  );
  return (
    <ReactFlow
      // A step can join the plan as it runs, and the view is fitted only at the start.
      key={`${nodes.length} ${size.width}`}
      nodes={nodes}
      edges={edges}
      nodeTypes={nodeTypes}
      fitView
      fitViewOptions={{ padding: "14px", maxZoom: 1 }}
      minZoom={0.2}
      nodesDraggable={false}
      nodesConnectable={false}
      nodesFocusable={false}
      edgesFocusable={false}
      elementsSelectable={false}
      zoomOnScroll={false}
      preventScrolling={false}
      attributionPosition="top-left"
      className="dag"
    >
      <Controls showInteractive={false} position="top-right" />
    </ReactFlow>
  );
}
