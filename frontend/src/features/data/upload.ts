import { unreachable } from "@/api/problem";

interface Reply {
  job?: { id: string };
  errors?: { message: string }[];
}

/** The job that loads the files, or else why there is none. */
interface Outcome {
  jobId?: string;
  refusal?: string;
}

/** Sends files to be loaded. fetch cannot tell how much it has sent. */
export function upload(url: string, files: readonly File[], signal: AbortSignal, onProgress: (share: number) => void): Promise<Outcome> {
  const body = new FormData();
  for (const file of files) body.append("file", file);
  const request = new XMLHttpRequest();
  request.open("POST", url);
  request.responseType = "json";
  request.upload.onprogress = ({ loaded, total }) => onProgress(total > 0 ? loaded / total : 0);
  signal.addEventListener("abort", () => request.abort());
  return new Promise((resolve) => {
    request.onload = () => {
      const reply = request.response as Reply | null;
      resolve(reply?.job ? { jobId: reply.job.id } : { refusal: reply?.errors?.[0]?.message ?? `The upload was refused with status ${request.status}.` });
    };
    request.onerror = () => resolve({ refusal: `A file could not be read, or the connection failed. ${unreachable}` });
    request.onabort = () => resolve({ refusal: "The upload was cancelled, and nothing was loaded." });
    request.send(body);
  });
}
