import { useApolloClient } from "@apollo/client/react";
import { Ellipsis, Trash2 } from "lucide-react";
import { useState } from "react";
import { ConversationsDocument, DeleteConversationDocument, RenameConversationDocument } from "@/api/generated";
import { refusalOf } from "@/api/problem";
import { Popover } from "@/components/popover";
import { Refusal } from "@/components/states";
import { useAction } from "@/lib/use-action";

interface Props {
  id: string;
  title: string;
  onDeleting: (id: string) => Promise<void>;
  onDeleted: (id: string) => void;
}

export function ConversationMenu(props: Props) {
  const trigger = (
    <button
      type="button"
      aria-label={`Rename or delete: ${props.title}`}
      className="text-soft hover:text-ink rounded-lg p-2 opacity-0 -outline-offset-2 group-focus-within:opacity-100 group-hover:opacity-100 aria-expanded:opacity-100 pointer-coarse:opacity-100"
    >
      <Ellipsis aria-hidden className="size-4" />
    </button>
  );
  return (
    <Popover label="Rename or delete" trigger={trigger} className="w-80 space-y-3">
      {(close) => <Actions {...props} close={close} />}
    </Popover>
  );
}

function Actions({ id, title: savedTitle, onDeleting, onDeleted, close }: Props & { close: () => void }) {
  const client = useApolloClient();
  const [title, setTitle] = useState(savedTitle);
  const [confirming, setConfirming] = useState(false);
  const { failure, attempt } = useAction();

  async function rename() {
    const { data } = await client.mutate({ mutation: RenameConversationDocument, variables: { id, title } });
    const refusal = refusalOf(data?.renameConversation.userErrors);
    if (!refusal) close();
    return refusal;
  }

  async function remove() {
    await onDeleting(id);
    const { data } = await client.mutate({ mutation: DeleteConversationDocument, variables: { id }, refetchQueries: [ConversationsDocument] });
    const refusal = refusalOf(data?.deleteConversation.userErrors);
    if (!refusal) onDeleted(id);
    return refusal;
  }

  return (
    <>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          attempt(rename);
        }}
        className="flex gap-2"
      >
        <input aria-label="Title" value={title} onChange={(event) => setTitle(event.target.value)} className="field flex-1" />
        <button className="button">Rename</button>
      </form>
      <button type="button" onClick={() => (confirming ? attempt(remove) : setConfirming(true))} className={`text-failure ${confirming ? "button border-failure" : "button-quiet -ml-2"}`}>
        <Trash2 aria-hidden />
        {confirming ? "Delete it for good" : "Delete"}
      </button>
      <Refusal text={failure} />
    </>
  );
}
