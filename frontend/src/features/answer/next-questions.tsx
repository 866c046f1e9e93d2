import { useAsk } from "@/api/ask";
import type { AnswerFragment } from "@/api/generated";
import { suggested } from "@/api/question";
import { QuestionButtons } from "@/components/question-buttons";

export function NextQuestions({ answer: { suggestions, refinements } }: { answer: AnswerFragment }) {
  const ask = useAsk();
  const notOffered = suggestions.filter(({ question }) => !refinements.some(({ adopt }) => adopt.question === question));
  return <QuestionButtons label="Ask next" options={notOffered} onPick={(suggestion) => ask(suggested(suggestion))} />;
}
