import { useQuery } from "@apollo/client/react";
import { useState } from "react";
import { FailedFilesDocument } from "@/api/generated";
import { messageOf } from "@/api/problem";
import { refreshable } from "@/api/refresh";
import { FileNotes } from "@/components/file-notes";
import { Failed } from "@/components/states";
import { countOf } from "@/lib/format";
import { Section } from "./section";

const largestPage = 1000;

export function FailedFiles() {
  const [first, setFirst] = useState(10);
  const { data, previousData, error, refetch } = useQuery(FailedFilesDocument, { variables: { first }, ...refreshable });
  const files = (data ?? previousData)?.files;
  if (!error && !files?.totalCount) return null;
  return (
    <Section title="Files that failed" aside={files && <p className="text-soft text-xs">{countOf(files.totalCount, "file")}, the latest first</p>}>
      {error && <Failed onRetry={() => void refetch()}>{messageOf(error)}</Failed>}
      {files && (
        <div className="card space-y-3 p-4 sm:px-6">
          <FileNotes notes={files.nodes} />
          {files.totalCount > first &&
            (first < largestPage ? (
              <button type="button" onClick={() => setFirst(first * 10)} className="button">
                Show more
              </button>
            ) : (
              <p className="text-soft text-sm">
                For the rest, run <code>floatchat files --outcome failed --limit 0</code>
              </p>
            ))}
        </div>
      )}
    </Section>
  );
}
