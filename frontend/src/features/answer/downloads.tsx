import { useApolloClient } from "@apollo/client/react";
import { Download } from "lucide-react";
import { useState } from "react";
import { type AnswerFragment, type DownloadContent, type DownloadFormat, type JobFragment, StartExportDocument } from "@/api/generated";
import { jobRefusal } from "@/api/jobs";
import { useIsGuest } from "@/api/session";
import { JobView } from "@/components/job-view";
import { Popover } from "@/components/popover";
import { Refusal } from "@/components/states";
import { useAction } from "@/lib/use-action";

const contents: Record<DownloadContent, string> = { TABLE: "The table", PROFILES: "The profiles behind it", LEVELS: "Their measured levels" };
const formats: Record<DownloadFormat, string> = { CSV: "CSV", TEXT: "Text", JSON: "JSON", GEOJSON: "GeoJSON", PARQUET: "Parquet", NETCDF: "NetCDF" };

// From this many profiles on, a file takes long enough to be written by a job, and then fetched with ranges.
const large: Record<string, number> = { PROFILES: 200_000, LEVELS: 5000 };

// The popover scrolls on a low screen.
const reveal = (element: HTMLElement | null) => element?.parentElement?.scrollTo({ top: element.offsetTop });

export function Downloads({ answer: { downloads, charts, evidence } }: { answer: AnswerFragment }) {
  const client = useApolloClient();
  const [job, setJob] = useState<JobFragment>();
  const isGuest = useIsGuest();
  const { failure, attempt } = useAction();
  async function startExport(url: string) {
    const payload = (await client.mutate({ mutation: StartExportDocument, variables: { url }, fetchPolicy: "no-cache" })).data?.startExport;
    setJob(payload?.job ?? undefined);
    return jobRefusal(payload);
  }

  const data = Object.entries(contents).map(([content, name]) => ({
    name,
    asJob: !isGuest && (evidence?.profiles ?? 0) >= (large[content] ?? Infinity),
    files: downloads.filter((one) => one.content === content).map(({ format, url }) => ({ format: formats[format], url })),
  }));
  const pictures = charts.map(({ title, pngUrl, svgUrl }) => ({
    name: `Picture: ${title}`,
    asJob: false,
    files: [{ format: "PNG", url: pngUrl }, { format: "SVG", url: svgUrl }].filter(({ url }) => url),
  }));
  const groups = [...data, ...pictures].filter(({ files }) => files.length > 0);
  if (groups.length === 0) return null;

  return (
    <Popover
      label="Downloads"
      className="w-[26rem] space-y-3.5"
      trigger={
        <button type="button" className="button-quiet">
          <Download aria-hidden />
          Download
        </button>
      }
    >
      {() => (
        <>
          {groups.map(({ name, asJob, files }, index) => (
            <div key={index} role="group" aria-label={name}>
              <p className="mb-1.5 font-medium wrap-anywhere">{name}</p>
              <div className="flex flex-wrap gap-1.5">
                {files.map(({ format, url }) =>
                  asJob ? (
                    <button key={format} type="button" onClick={() => attempt(() => startExport(url))} className="button min-h-8 px-2 text-xs">
                      {format}
                    </button>
                  ) : (
                    <a key={format} href={url} download className="button min-h-8 px-2 text-xs">
                      {format}
                    </a>
                  ),
                )}
              </div>
              {asJob && <p className="text-soft mt-1.5 text-xs">This is large, so a job writes it. It is then here, and on the Data page.</p>}
            </div>
          ))}
          <Refusal text={failure} />
          {job && (
            <div ref={reveal} className="bg-page rounded-lg p-3">
              <JobView job={job} />
            </div>
          )}
          <p className="text-soft text-xs">A file is made from the data that is loaded when you fetch it.</p>
        </>
      )}
    </Popover>
  );
}
