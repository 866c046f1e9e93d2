import * as Dialog from "@radix-ui/react-dialog";
import { Menu, Plus, X } from "lucide-react";
import { useState } from "react";
import type { Route } from "@/lib/routes";
import { useMediaQuery } from "@/lib/use-media-query";
import { Brand, Sidebar } from "./sidebar";

/** A rail on a wide screen, and a bar with a drawer on a narrow one. */
export function Navigation({ route }: { route: Route }) {
  const wide = useMediaQuery("(min-width: 64rem)");
  const [open, setOpen] = useState(false);
  if (wide) {
    return (
      <header className="border-line sticky top-0 h-dvh w-64 shrink-0 border-r">
        <Sidebar route={route} />
      </header>
    );
  }
  return (
    <header className="border-line bg-page sticky top-0 z-30 flex h-13 shrink-0 items-center gap-1 border-b pr-2 pl-4">
      <Brand />
      <a href="#/" aria-label="New conversation" className="button-quiet ml-auto size-11">
        <Plus aria-hidden className="size-5!" />
      </a>
      <Dialog.Root open={open} onOpenChange={setOpen}>
        <Dialog.Trigger aria-label="Menu" className="button-quiet size-11">
          <Menu aria-hidden className="size-5!" />
        </Dialog.Trigger>
        <Dialog.Portal>
          <Dialog.Overlay className="fixed inset-0 z-[1100] bg-black/45" />
          <Dialog.Content
            aria-describedby={undefined}
            onClick={({ target }) => target instanceof Element && target.closest("a") && setOpen(false)}
            className="bg-page fixed inset-y-0 right-0 z-[1100] w-72 max-w-[88vw] shadow-2xl"
          >
            <Dialog.Title className="sr-only">Menu</Dialog.Title>
            <Dialog.Close aria-label="Close" className="button-quiet absolute top-3 right-2 size-11">
              <X aria-hidden className="size-5!" />
            </Dialog.Close>
            <Sidebar route={route} />
          </Dialog.Content>
        </Dialog.Portal>
      </Dialog.Root>
    </header>
  );
}
