import * as Dialog from "@radix-ui/react-dialog";
import { Maximize2, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Plot } from "./plot";
import type { ChartSpec } from "./spec";
import { useInReach } from "./use-in-reach";

interface Props {
  chart: ChartSpec;
  /** Lower, and with its caption only in full screen. */
  compact?: boolean;
  /** The ID of a profile to mark on a map. */
  marked?: string;
  /** What choosing a point does, in place of opening its profile's page. */
  onPick?: (profile: string) => void;
}

export function Chart({ compact, ...props }: Props) {
  const { chart } = props;
  const [near, watch] = useInReach();
  const [expanded, setExpanded] = useState(false);
  const { onPick } = props;
  return (
    <Dialog.Root open={expanded} onOpenChange={setExpanded}>
      <figure ref={watch} aria-label={chart.title} className="min-w-0">
        <Heading title={<h3>{chart.title}</h3>}>
          <Dialog.Trigger aria-label={`Expand: ${chart.title}`} title="Full screen" className="button-quiet -my-2 -mr-2">
            <Maximize2 aria-hidden />
          </Dialog.Trigger>
        </Heading>
        <div aria-busy={!near} className={`mt-2 ${compact ? "h-56" : "h-80 sm:h-96"}`}>
          {near ? <Plot {...props} expanded={false} /> : <div className="bg-wash/50 size-full rounded-lg" />}
        </div>
        <figcaption className={compact ? "sr-only" : "text-soft mt-2 text-xs leading-relaxed wrap-anywhere"}>{chart.caption}</figcaption>
      </figure>
      <Dialog.Portal>
        <Dialog.Content className="bg-card text-ink fixed inset-0 z-[1300] flex flex-col gap-2 p-4 sm:p-6">
          <Heading title={<Dialog.Title className="sm:text-lg">{chart.title}</Dialog.Title>}>
            <Dialog.Close aria-label="Close" className="button-quiet -my-1.5 -mr-2">
              <X aria-hidden />
            </Dialog.Close>
          </Heading>
          <div className="min-h-0 flex-1">
            <Plot {...props} expanded onPick={onPick && ((profile) => (setExpanded(false), onPick(profile)))} />
          </div>
          <Dialog.Description className="text-soft text-xs leading-relaxed wrap-anywhere">{chart.caption}</Dialog.Description>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

function Heading({ title, children }: { title: ReactNode; children: ReactNode }) {
  return (
    <div className="flex items-start justify-between gap-2 text-sm font-semibold wrap-anywhere">
      {title}
      {children}
    </div>
  );
}
