import { openChat } from "@/api/ask";
import { Empty } from "@/components/states";
import { usePins } from "./pins";
import { Tile } from "./tile";

export function DashboardPage() {
  const { pins } = usePins();
  return (
    <div className="page space-y-6">
      <header>
        <h1 className="page-title">Dashboard</h1>
        <p className="text-soft mt-1.5">Pinned answers are computed again whenever data that touches them arrives.</p>
      </header>
      {pins.length === 0 && (
        <Empty title="Nothing is pinned yet">
          <p>Choose Pin under any answer to follow it here.</p>
          <button type="button" onClick={openChat} className="button text-ink mt-4">
            Ask a question
          </button>
        </Empty>
      )}
      <div className="grid gap-5 md:grid-cols-2">
        {pins.map((one) => (
          <Tile key={one.id} pin={one} />
        ))}
      </div>
    </div>
  );
}
