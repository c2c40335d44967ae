// A worker's loop: it takes one request at a time, and runs its job.
import { call, check, emscripten, instantiate, obtain, scoped, textAt } from "../c/module.js";
import { TafoniError } from "../error.js";
import type { JobTable, Reply, Request } from "../protocol.js";
import { Held, withoutFolders } from "./held.js";

type Post = (reply: Reply, transfer: ArrayBuffer[]) => void;

/** Progress within a stage is passed on at most this often, in milliseconds. */
const progressInterval = 30;

/** The buffers inside a job's value, which move to the caller without another copy. */
function buffersIn(value: unknown, found = new Set<ArrayBuffer>(), seen = new Set()): Set<ArrayBuffer> {
  if (ArrayBuffer.isView(value)) return found.add(value.buffer as ArrayBuffer);
  if (typeof value !== "object" || value === null || seen.has(value)) return found;
  seen.add(value);
  for (const inner of Object.values(value)) buffersIn(inner, found, seen);
  return found;
}

function newContext(memory: string, post: Post): number {
  const context = obtain("context_new");
  check("context_set", context, "threads", "1");
  check("context_set", context, "memory", memory);
  let nextTime = 0;
  call(
    "context_on_progress",
    context,
    emscripten.addFunction((_user, stage, done) => {
      if (done > 0 && done < 1 && performance.now() < nextTime) return;
      nextTime = performance.now() + progressInterval;
      post({ type: "progress", stage: textAt(stage), done }, []);
    }, "viid"),
    0,
  );
  call(
    "context_on_remark",
    context,
    emscripten.addFunction((_user, text) => {
      post({ type: "remark", text: withoutFolders(textAt(text)) }, []);
    }, "vii"),
    0,
  );
  return context;
}

/** Anything but an error of the library's own, such as a trap, leaves the instance in no known state. */
function failureOf(error: unknown, hasStarted: boolean): Reply {
  if (error instanceof TafoniError) {
    const isFatal = !hasStarted || error.kind === "out-of-memory";
    return { type: "error", kind: error.kind, message: withoutFolders(error.message), isFatal };
  }
  return {
    type: "error",
    kind: error instanceof RangeError ? "out-of-memory" : "failed",
    message: String(error),
    isFatal: true,
  };
}

export function server(jobs: JobTable, post: Post): (request: Request) => Promise<void> {
  const sources = new Map<number, Held>();
  let context = 0;

  function run({ source, forget, job, values }: Request): unknown {
    for (const id of forget) {
      sources.get(id)?.free();
      sources.delete(id);
    }
    if (typeof source !== "number") sources.set(source.id, new Held(source, context));
    const held = sources.get(typeof source === "number" ? source : source.id);
    held?.enterFolder();
    return (jobs[job] as (...all: unknown[]) => unknown)(held, ...values);
  }

  return async (request) => {
    try {
      if (request.setup) {
        const { module, memory } = request.setup;
        await instantiate(module);
        context = scoped(() => newContext(memory, post));
      }
      const value = scoped(() => run(request));
      post({ type: "value", value }, [...buffersIn(value)]);
    } catch (error) {
      post(failureOf(error, context !== 0), []);
    }
  };
}
