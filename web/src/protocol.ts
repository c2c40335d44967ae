// The messages between the caller's thread and a worker.
import type { Files } from "./data.js";
import type { ErrorKind } from "./error.js";
import type { RawSetting } from "./settings.js";
import type { jobs } from "./worker/jobs.js";

/** All that makes a result. Results are the same wherever they are made, so any worker can make one again. */
export interface Source {
  id: number;
  start: { generator: string; preset?: string } | { toml: string };
  settings: RawSetting[];
  files: Files;
}

export type JobTable = Record<string, (...values: never[]) => unknown>;
export type Jobs = typeof jobs;
/** A job's arguments after the first, which is the worker's copy of the source. */
export type JobArguments<Job> = Job extends (held: never, ...rest: infer Rest) => unknown ? Rest : never;

export interface Setup {
  module: WebAssembly.Module;
  memory: string;
}

export interface Request {
  /** With a worker's first request. */
  setup?: Setup;
  /** Its id alone, if the worker holds it. */
  source: Source | number;
  /** The ids of sources that the worker is to forget first. */
  forget: number[];
  job: string;
  values: unknown[];
}

export type Reply =
  | { type: "progress"; stage: string; done: number }
  | { type: "remark"; text: string }
  | { type: "value"; value: unknown }
  | { type: "error"; kind: ErrorKind; message: string; isFatal: boolean };

/** The caller's end of a worker. browser.ts and node.ts each make one. */
export interface WorkerPort {
  post(request: Request): void;
  /** An idle worker does not keep Node running. */
  setBusy(isBusy: boolean): void;
  terminate(): void;
}

export interface Host {
  cores: number;
  compile(): Promise<WebAssembly.Module>;
  startWorker: (onReply: (reply: Reply) => void, onFailure: (message: string) => void) => WorkerPort;
}
