import { type SyntheticEvent, useLayoutEffect, useState } from "react";

/** For each conversation, the exchange that was last used, and the one that the page had opened at then. */
const lastUsed = new Map<string, { article: string; openedAt: string | undefined }>();

/**
 * Scrolls to an exchange whenever `key` changes. A return from another page, as from a point's profile, goes instead to
 * the exchange that was last used, which the handler that this returns takes note of.
 */
export function useReadingPlace(conversation: string, key: string | undefined): (event: SyntheticEvent) => void {
  const [before] = useState(() => lastUsed.get(conversation));
  useLayoutEffect(() => {
    if (key) reveal(before?.openedAt === key ? before.article : `exchange-${key}`);
  }, [key, before]);
  return ({ target }) => {
    const article = target instanceof Element && target.closest("article")?.id;
    if (article) lastUsed.set(conversation, { article, openedAt: key });
  };
}

function reveal(id: string): void {
  const article = document.getElementById(id);
  if (!article) return;
  // The end of the answer above stays in view, and would push this one down when its guessed height became its true one.
  if (article.previousElementSibling instanceof HTMLElement) article.previousElementSibling.style.contentVisibility = "visible";
  article.scrollIntoView({ block: "start" });
  // The keyboard follows, unless it is typing the next question.
  if (!document.activeElement?.matches("[role=combobox]")) article.focus({ preventScroll: true });
}
