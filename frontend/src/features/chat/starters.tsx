import { useQuery } from "@apollo/client/react";
import { useAsk } from "@/api/ask";
import { StartersDocument } from "@/api/generated";
import { messageOf } from "@/api/problem";
import { QuestionButtons } from "@/components/question-buttons";
import { Failed, Loading } from "@/components/states";

export function Starters() {
  const ask = useAsk();
  const { data, error, refetch } = useQuery(StartersDocument, { fetchPolicy: "cache-and-network" });
  if (data) return <QuestionButtons label="Try" inColumns options={data.starters} onPick={({ question }) => ask({ question })} />;
  if (!error) return <Loading label="Finding questions to try" className="h-48" />;
  return (
    <Failed title="There are no questions to try" onRetry={() => void refetch()}>
      {messageOf(error)}
    </Failed>
  );
}
