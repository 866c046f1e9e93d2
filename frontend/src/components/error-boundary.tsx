import { Component, type ReactNode } from "react";
import { Failed } from "./states";

/** Keeps a part that fails, such as one whose script could not be fetched, from blanking the page. */
export class ErrorBoundary extends Component<{ children: ReactNode }, { failed: boolean }> {
  state = { failed: false };

  static getDerivedStateFromError() {
    return { failed: true };
  }

  render() {
    if (!this.state.failed) return this.props.children;
    return (
      <div className="p-4">
        <Failed title="This could not be shown" onRetry={() => location.reload()}>
          The server may have stopped or been upgraded. Trying again reloads the page.
        </Failed>
      </div>
    );
  }
}
