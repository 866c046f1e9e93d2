import { stripTypename } from "@apollo/client/utilities";
import * as Tabs from "@radix-ui/react-tabs";
import { ExternalLink } from "lucide-react";
import type { AnswerFragment, PlanFragment } from "@/api/generated";
import { Code } from "@/components/code";
import { PlanView } from "./plan-view";

export interface PowerProps {
  plan: PlanFragment;
  answer: AnswerFragment | undefined;
  running: boolean;
}

const isUnset = (value: unknown) => value === null || value === false || (Array.isArray(value) && value.length === 0);

export default function PowerTabs({ plan, answer, running }: PowerProps) {
  const code = answer?.reproduction;
  const intent = JSON.stringify(stripTypename(answer?.intent), (_, value: unknown) => (isUnset(value) ? undefined : value), 2);
  const panels = {
    Plan: <PlanView plan={plan} running={running} />,
    SQL: code && <Code label="The statements behind the answer" text={code.sql} />,
    Python: code && <Code label="A script that fetches this answer" text={code.python} />,
    GraphQL: code && <Code label="An operation that gives this answer" text={code.graphql} />,
    Intent: code && <Code label="For floatchat query" text={intent} />,
  };
  return (
    <Tabs.Root defaultValue="Plan" className="space-y-4">
      <div className="border-line flex flex-wrap items-center justify-between gap-x-4 border-b">
        <Tabs.List aria-label="Workings" className="flex gap-4 text-sm">
          {Object.entries(panels).map(([name, panel]) => (
            <Tabs.Trigger
              key={name}
              value={name}
              disabled={!panel}
              className="text-soft aria-selected:border-accent aria-selected:text-ink -mb-px border-b-2 border-transparent py-2 font-medium disabled:opacity-50"
            >
              {name}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        {code && (
          <a href={`/graphiql#${new URLSearchParams({ query: code.graphql })}`} target="_blank" className="text-accent flex items-center gap-1.5 py-2 text-sm font-medium hover:underline">
            Open in GraphiQL
            <ExternalLink aria-hidden className="size-3.5" />
          </a>
        )}
      </div>
      {Object.entries(panels).map(([name, panel]) => (
        <Tabs.Content key={name} value={name}>
          {panel}
        </Tabs.Content>
      ))}
    </Tabs.Root>
  );
}
