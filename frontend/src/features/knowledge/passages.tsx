import type { PassageFragment } from "@/api/generated";

function Passage({ passage: { number, cited, collection, title, heading, text, source, url } }: { passage: PassageFragment }) {
  return (
    <li className="flex gap-2.5">
      <span className="text-soft tabular-nums">[{number}]</span>
      <div className="min-w-0 flex-1 wrap-anywhere">
        {/* Where nothing is cited, the glossary’s entry is still on the question’s subject. */}
        <details open={number === 1 && !cited && collection === "glossary"}>
          <summary className="hover:text-accent w-fit font-medium">{heading ? `${title} › ${heading}` : title}</summary>
          <blockquote tabIndex={0} className="border-line my-2 max-h-80 max-w-3xl overflow-auto border-l-2 pl-3 leading-relaxed whitespace-pre-line">
            {text}
          </blockquote>
        </details>
        <p className="text-soft text-xs">
          {source}{" "}
          {url && (
            <a href={url} target="_blank" rel="noreferrer" className="hover:text-accent underline">
              {url}
            </a>
          )}
        </p>
      </div>
    </li>
  );
}

function List({ title, passages }: { title: string; passages: readonly PassageFragment[] }) {
  if (passages.length === 0) return null;
  return (
    <div role="group" aria-label={title}>
      <h3 className="eyebrow mb-2.5">{title}</h3>
      <ol className="space-y-2.5 text-sm">
        {passages.map((passage) => (
          <Passage key={passage.number} passage={passage} />
        ))}
      </ol>
    </div>
  );
}

/** The passages that an answer cites, and then those that only come near. Their text is never read as markup. */
export function Passages({ passages }: { passages: readonly PassageFragment[] }) {
  return (
    <>
      <List title="Sources" passages={passages.filter(({ cited }) => cited)} />
      <List title="Related" passages={passages.filter(({ cited }) => !cited)} />
    </>
  );
}
