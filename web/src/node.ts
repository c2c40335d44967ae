import { readFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";

import type { Host } from "./protocol.js";

export const host: Host = {
  cores: availableParallelism(),

  compile: async () => WebAssembly.compile(await readFile(new URL("./tafoni.wasm", import.meta.url))),

  startWorker(onReply, onFailure) {
    // The program's own flags, such as --input-type, need not suit a worker.
    const worker = new Worker(new URL("./worker/in_node.js", import.meta.url), { execArgv: [] });
    worker.on("message", onReply).on("error", (error: Error) => {
      onFailure(error.message);
    });
    return {
      post: (request) => {
        worker.postMessage(request);
      },
      setBusy: (isBusy) => {
        worker[isBusy ? "ref" : "unref"]();
      },
      terminate: () => void worker.terminate(),
    };
  },
};
