import type { IntentFragment, MethodInput, Variable } from "@/api/generated";
import { type Choice, Choices } from "./choices";
import { NumberEditor } from "./number-editor";
import type { Patch } from "./read-words";

export function describeMethod(method: IntentFragment["method"]): string {
  const byTemperature = method?.mixedLayerCriterion === "TEMPERATURE";
  const parts = [
    method?.mixedLayerThreshold ? `${method.mixedLayerThreshold} ${byTemperature ? "°C" : "kg/m³"}` : method?.mixedLayerCriterion && `by ${method.mixedLayerCriterion.toLowerCase()}`,
    method?.gradient && (method.gradient === "SPLINE" ? "spline" : "finite differences"),
    method?.oxygenThreshold && `under ${method.oxygenThreshold} µmol/kg`,
  ];
  return parts.filter(Boolean).join(", ") || "usual";
}

const byCriterion = (variable: Variable) => variable.startsWith("MIXED_LAYER") || variable === "BARRIER_LAYER_THICKNESS";
const byGradient = (variable: Variable) => /_GRADIENT$|^THERMOCLINE|^OXYCLINE/.test(variable);

export function MethodEditor({ intent, onEdit }: { intent: IntentFragment; onEdit: (patch: Patch) => void }) {
  const { method } = intent;
  const variables = [...intent.variables, ...intent.conditions.map(({ variable }) => variable)];
  const patch = (change: MethodInput): Patch => ({ method: { ...method, ...change } });
  const byTemperature = method?.mixedLayerCriterion === "TEMPERATURE";
  const criteria: Choice[] = [
    { label: "Mixed layer by density", current: !byTemperature, patch: patch({ mixedLayerCriterion: "DENSITY", mixedLayerThreshold: null }) },
    { label: "Mixed layer by temperature", current: byTemperature, patch: patch({ mixedLayerCriterion: "TEMPERATURE", mixedLayerThreshold: null }) },
  ];
  const gradients: Choice[] = [
    { label: "Finite differences", current: method?.gradient !== "SPLINE", patch: patch({ gradient: "FINITE_DIFFERENCE" }) },
    { label: "Cubic spline", current: method?.gradient === "SPLINE", patch: patch({ gradient: "SPLINE" }) },
  ];
  return (
    <>
      {variables.some(byCriterion) && (
        <>
          <Choices choices={criteria} onEdit={onEdit} />
          <NumberEditor label={`Threshold [${byTemperature ? "°C" : "kg/m³"}]`} onSet={(value) => onEdit(patch({ mixedLayerThreshold: value }))} />
        </>
      )}
      {variables.some(byGradient) && <Choices choices={gradients} onEdit={onEdit} />}
      {variables.includes("OXYGEN_MINIMUM_ZONE_THICKNESS") && <NumberEditor label="Oxygen under [µmol/kg]" onSet={(value) => onEdit(patch({ oxygenThreshold: value }))} />}
    </>
  );
}
