import * as Radix from "@radix-ui/react-popover";
import { type ReactElement, type ReactNode, useState } from "react";

interface Props {
  label: string;
  trigger: ReactElement;
  className?: string;
  children: (close: () => void) => ReactNode;
}

export function Popover({ label, trigger, className = "", children }: Props) {
  const [open, setOpen] = useState(false);
  return (
    <Radix.Root open={open} onOpenChange={setOpen}>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          aria-label={label}
          // An action may have sent the focus on, and taking it back would scroll the page.
          onCloseAutoFocus={(event) => document.activeElement !== document.body && event.preventDefault()}
          align="start"
          sideOffset={6}
          collisionPadding={12}
          className={`popover max-h-(--radix-popover-content-available-height) overflow-y-auto ${className}`}
        >
          {children(() => setOpen(false))}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
