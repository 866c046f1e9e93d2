import { useQuery } from "@apollo/client/react";
import { useState } from "react";
import { ConversationsDocument } from "@/api/generated";
import { refreshable } from "@/api/refresh";
import { Loading } from "@/components/states";
import { hrefOf } from "@/lib/routes";
import { ConversationMenu } from "./conversation-menu";

const pageSize = 30;

interface Props {
  current: string | undefined;
  /** Runs before a conversation is deleted, and `onDeleted` after. */
  onDeleting: (id: string) => Promise<void>;
  onDeleted: (id: string) => void;
}

export function History(props: Props) {
  return (
    <nav aria-label="History" className="-mx-1 min-h-24 flex-1 overflow-y-auto px-1">
      <p aria-hidden className="eyebrow mb-1.5 px-2.5">
        History
      </p>
      <Page skip={0} {...props} />
    </nav>
  );
}

function Page({ skip, ...props }: Props & { skip: number }) {
  const { data, error, refetch } = useQuery(ConversationsDocument, { variables: { skip }, ...refreshable });
  const [more, setMore] = useState(false);
  if (!data && error) {
    return (
      <p className="text-failure px-2.5 text-sm">
        It could not be loaded.{" "}
        <button type="button" onClick={() => void refetch()} className="link">
          Load again
        </button>
      </p>
    );
  }
  if (!data) return <Loading label="Loading the history" className="mx-2.5 h-16" />;
  const { conversations } = data;
  if (conversations.length === 0) return skip === 0 && <p className="text-soft px-2.5 text-sm">Your conversations are kept here.</p>;
  return (
    <>
      <ul>
        {conversations.map(({ id, title }) => (
          <li key={id} className="group hover:bg-wash has-aria-[current=page]:bg-wash flex items-center rounded-lg">
            <a
              href={hrefOf({ page: "chat", conversation: id })}
              title={title}
              aria-current={id === props.current ? "page" : undefined}
              className="text-soft hover:text-ink aria-[current=page]:text-ink min-w-0 flex-1 truncate rounded-lg py-1.5 pl-2.5 text-sm -outline-offset-2"
            >
              {title}
            </a>
            <ConversationMenu id={id} title={title} onDeleting={props.onDeleting} onDeleted={props.onDeleted} />
          </li>
        ))}
      </ul>
      {conversations.length === pageSize &&
        (more ? (
          <Page skip={skip + pageSize} {...props} />
        ) : (
          <button type="button" onClick={() => setMore(true)} className="button-quiet">
            Show older
          </button>
        ))}
    </>
  );
}
