import { unreachable } from "@/api/problem";

interface ErrorReply {
  errors?: { message: string }[];
}

/** Sends files to be loaded, and resolves to the refusal if there is one. fetch cannot tell how much it has sent. */
export function upload(url: string, files: readonly File[], signal: AbortSignal, onProgress: (share: number) => void): Promise<string | undefined> {
  const body = new FormData();
  for (const file of files) body.append("file", file);
  const request = new XMLHttpRequest();
  request.open("POST", url);
  request.responseType = "json";
  request.upload.onprogress = ({ loaded, total }) => onProgress(total > 0 ? loaded / total : 0);
  signal.addEventListener("abort", () => request.abort());
  return new Promise((resolve) => {
    request.onload = () => resolve(request.status === 202 ? undefined : ((request.response as ErrorReply | null)?.errors?.[0]?.message ?? `The upload was refused with status ${request.status}.`));
    request.onerror = () => resolve(`A file could not be read, or the connection failed. ${unreachable}`);
    request.onabort = () => resolve("The upload was cancelled, and nothing was loaded.");
    request.send(body);
  });
}
