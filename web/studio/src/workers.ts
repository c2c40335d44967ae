// Starts the studio's workers, which all run one compiled module.
import packedWasm from "virtual:packed-wasm";

import { download, portTo } from "../../src/browser_port.js";
import type { Files } from "../../src/data.js";
import { TafoniError } from "../../src/error.js";
import { Pool } from "../../src/pool.js";
import type { Host, Source } from "../../src/protocol.js";
import type { StudioJobs } from "./worker/entry.js";

export type Workers = Pool<StudioJobs>;

export async function compile(): Promise<WebAssembly.Module> {
  const packed = await download(packedWasm);
  const unpacked = new Response(packed.body?.pipeThrough(new DecompressionStream("gzip")));
  return WebAssembly.compile(await unpacked.arrayBuffer());
}

const startWorker: Host["startWorker"] = (onReply, onFailure) => {
  const worker = new Worker(new URL("./worker/entry.ts", import.meta.url), { type: "module" });
  return {
    ...portTo(worker, onReply, onFailure),
    // The page only passes parcels on, so they move without a copy.
    post(request) {
      worker.postMessage(
        request,
        request.values.flatMap((value): Transferable[] =>
          value instanceof OffscreenCanvas ? [value] : value instanceof Uint8Array ? [value.buffer as ArrayBuffer] : [],
        ),
      );
    },
  };
};

/** `memory` is what each worker's job may use. */
export function workers(module: WebAssembly.Module, memory: string, count = 1): Workers {
  return new Pool(startWorker, { module, memory }, count, () => undefined);
}

/** As many as can work at once beside the page and the stage. Each takes some hundreds of megabytes. */
export function makerCount(): number {
  const { deviceMemory = 8 } = navigator as { deviceMemory?: number };
  return Math.max(Math.min(navigator.hardwareConcurrency - 2, deviceMemory / 2, 4), deviceMemory > 2 ? 2 : 1);
}

let sourceCount = 0;

export function sourceOf(files: Files, toml = "", settings: Source["settings"] = []): Source {
  return { id: ++sourceCount, start: { toml }, settings, files };
}

/** For jobs that read no file. */
export const noFiles = sourceOf({});

export function isAbort(error: unknown): boolean {
  return error instanceof DOMException && error.name === "AbortError";
}

export function messageOf(error: unknown): string {
  if (error instanceof TafoniError && error.kind === "out-of-memory")
    return "The browser has too little memory for this. Ask for fewer samples or pixels, or use the desktop program.";
  return error instanceof Error ? error.message : String(error);
}
