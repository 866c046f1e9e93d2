import { create } from "zustand";
import { persist } from "zustand/middleware";
import { useMediaQuery } from "./use-media-query";

export type ThemeChoice = "system" | "light" | "dark";

export const useThemeChoice = create(persist<{ choice: ThemeChoice }>(() => ({ choice: "system" }), { name: "floatchat.theme" }));

const prefersDark = "(prefers-color-scheme: dark)";
const isDark = (choice: ThemeChoice, systemDark: boolean) => (choice === "system" ? systemDark : choice === "dark");

/** Whether the dark theme is on, for what cannot take its colours from CSS. */
export function useDark(): boolean {
  return isDark(
    useThemeChoice(({ choice }) => choice),
    useMediaQuery(prefersDark),
  );
}

/** Keeps `data-theme` on <html> in step with the user's choice and the system's. */
export function followTheme(): void {
  const system = matchMedia(prefersDark);
  const apply = () => {
    document.documentElement.dataset.theme = isDark(useThemeChoice.getState().choice, system.matches) ? "dark" : "light";
  };
  apply();
  system.addEventListener("change", apply);
  useThemeChoice.subscribe(apply);
}
