import type { ReactNode } from "react";
import { Memory } from "./memory";
import { Model } from "./model";
import { Preferences } from "./preferences";
import { Services } from "./services";

export function SettingsPage({ children }: { children: ReactNode }) {
  return (
    <div className="page space-y-8">
      <h1 className="page-title">Settings</h1>
      <Preferences />
      <Memory />
      <Model />
      {children}
      <Services />
    </div>
  );
}
