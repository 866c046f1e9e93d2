import { create } from "zustand";
import { persist } from "zustand/middleware";

export type Mode = "explorer" | "power";

export const useMode = create(persist<{ mode: Mode }>(() => ({ mode: "explorer" }), { name: "floatchat.mode" }));
