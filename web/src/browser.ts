// Bundlers follow these two `new URL` expressions only as they are written here.
import { download, portTo } from "./browser_port.js";
import type { Host } from "./protocol.js";

export const host: Host = {
  cores: navigator.hardwareConcurrency,

  async compile() {
    const response = await download(new URL("./tafoni.wasm", import.meta.url));
    // Not as a stream, which needs the server to know the file's type.
    return WebAssembly.compile(await response.arrayBuffer());
  },

  startWorker: (onReply, onFailure) =>
    portTo(new Worker(new URL("./worker/in_browser.js", import.meta.url), { type: "module" }), onReply, onFailure),
};
