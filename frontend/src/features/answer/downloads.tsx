import { Download } from "lucide-react";
import type { AnswerFragment, DownloadContent, DownloadFormat } from "@/api/generated";
import { Popover } from "@/components/popover";

const contents: Record<DownloadContent, string> = { TABLE: "The table", PROFILES: "The profiles behind it", LEVELS: "Their measured levels" };
const formats: Record<DownloadFormat, string> = { CSV: "CSV", TEXT: "Text", JSON: "JSON", GEOJSON: "GeoJSON", PARQUET: "Parquet", NETCDF: "NetCDF" };

export function Downloads({ answer: { downloads, charts } }: { answer: AnswerFragment }) {
  const data = Object.entries(contents).map(([content, name]) => ({
    name,
    files: downloads.filter((one) => one.content === content).map(({ format, url }) => ({ format: formats[format], url })),
  }));
  const pictures = charts.map(({ title, pngUrl, svgUrl }) => ({
    name: `Picture: ${title}`,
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
          {groups.map(({ name, files }, index) => (
            <div key={index} role="group" aria-label={name}>
              <p className="mb-1.5 font-medium wrap-anywhere">{name}</p>
              <div className="flex flex-wrap gap-1.5">
                {files.map(({ format, url }) => (
                  <a key={format} href={url} download className="button min-h-8 px-2 text-xs">
                    {format}
                  </a>
                ))}
              </div>
            </div>
          ))}
          <p className="text-soft text-xs">A file is made from the data that is loaded when you fetch it.</p>
        </>
      )}
    </Popover>
  );
}
