// Bundlers follow these two `new URL` expressions only as they are written here.
import type { Host, Reply } from "./protocol.js";

export const host: Host = {
  cores: navigator.hardwareConcurrency,

  async compile() {
    const response = await fetch(new URL("./tafoni.wasm", import.meta.url));
    if (!response.ok) throw new Error(`${response.url} gave the status ${response.status}`);
    // Not as a stream, which needs the server to know the file's type.
    return WebAssembly.compile(await response.arrayBuffer());
  },

  startWorker(onReply, onFailure) {
    const worker = new Worker(new URL("./worker/in_browser.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<Reply>) => { onReply(data); };
    worker.onerror = (event) => { onFailure(event.message || "its script did not load"); };
    return {
      post: (request) => { worker.postMessage(request); },
      setBusy: () => undefined,
      terminate: () => { worker.terminate(); },
    };
  },
};
