// What the package and the studio both need to start a worker in a browser.
import type { Reply, WorkerPort } from "./protocol.js";

export async function download(address: URL | string): Promise<Response> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${response.url} gave the status ${response.status}`);
  return response;
}

export function portTo(
  worker: Worker,
  onReply: (reply: Reply) => void,
  onFailure: (message: string) => void,
): WorkerPort {
  worker.onmessage = ({ data }: MessageEvent<Reply>) => {
    onReply(data);
  };
  worker.onerror = (event) => {
    onFailure(event.message || "its script did not load");
  };
  return {
    post: (request) => {
      worker.postMessage(request);
    },
    setBusy: () => undefined,
    terminate: () => {
      worker.terminate();
    },
  };
}
