// Workers, and the queue of jobs for them. A page from a plain file host has no shared memory through which to ask a
// worker to stop, so cancelling a job ends its worker.
import { TafoniError } from "./error.js";
import type { Host, JobArguments, Jobs, JobTable, Reply, Setup, Source, WorkerPort } from "./protocol.js";

export interface CallOptions {
  /** Aborting it rejects the call at once, and stops its work. Results stay usable. */
  signal?: AbortSignal;
  /** `done` runs from 0 to 1 in each stage. */
  onProgress?: (stage: string, done: number) => void;
  /** Notes and warnings for the user. By default they go to the console. */
  onRemark?: (remark: string) => void;
}

interface Task {
  source: Source;
  job: string;
  values: unknown[];
  options: CallOptions;
  resolve(value: unknown): void;
  reject(reason: unknown): void;
}

/** One worker. */
interface Lane {
  port: WorkerPort;
  /** The ids of the sources that it holds, the latest used last. */
  held: number[];
  task?: Task;
}

/** A worker keeps this many results, with their caches. It makes older ones again when they are asked for. */
const resultsHeld = 3;

const remarksHeard = new WeakMap<Source, Set<string>>();

/** A result that is made again repeats its remarks. */
function isNews(source: Source, remark: string): boolean {
  const heard = remarksHeard.get(source) ?? new Set();
  remarksHeard.set(source, heard);
  return heard.size < heard.add(remark).size;
}

export class Pool<Table extends JobTable = Jobs> {
  readonly #lanes = new Set<Lane>();
  readonly #branches = new Set<Pool<Table>>();
  #queue: Task[] = [];
  #closure?: TafoniError;

  constructor(
    private readonly startWorker: Host["startWorker"],
    private readonly setup: Setup,
    private readonly size: number,
    private readonly onRemark: (remark: string) => void,
    private readonly parent?: Pool<Table>,
  ) {}

  /** A pool of one worker that keeps state, and so cannot be replaced. It closes with that worker, or with this. */
  branch(): Pool<Table> {
    if (this.#closure) throw this.#closure;
    const branch = new Pool(this.startWorker, this.setup, 1, this.onRemark, this);
    this.#branches.add(branch);
    return branch;
  }

  async run<Name extends keyof Table & string>(
    source: Source,
    job: Name,
    values: JobArguments<Table[Name]>,
    options: CallOptions = {},
  ): Promise<ReturnType<Table[Name]>> {
    const { signal } = options;
    signal?.throwIfAborted();
    if (this.#closure) throw this.#closure;
    const ended = new AbortController();
    try {
      return await new Promise((resolve, reject) => {
        const task = { source, job, values, options, resolve, reject } as Task;
        signal?.addEventListener(
          "abort",
          () => {
            this.#cancel(task, signal.reason);
          },
          { signal: ended.signal },
        );
        this.#queue.push(task);
        this.#startTasks();
      });
    } finally {
      ended.abort();
    }
  }

  close(reason = new TafoniError("cancelled", "It has been closed.")): void {
    this.#closure ??= reason;
    for (const task of this.#queue.splice(0)) task.reject(reason);
    for (const lane of this.#lanes) this.#end(lane, reason);
    for (const branch of this.#branches) branch.close(reason);
    if (this.parent) this.parent.#branches.delete(this);
  }

  #cancel(task: Task, reason: unknown): void {
    this.#queue = this.#queue.filter((own) => own !== task);
    const lane = [...this.#lanes].find((own) => own.task === task);
    if (lane) this.#end(lane, reason);
    task.reject(reason);
  }

  #end(lane: Lane, reason: unknown): void {
    if (!this.#lanes.delete(lane)) return;
    lane.port.terminate();
    lane.task?.reject(reason);
    if (this.parent) this.close(reason instanceof TafoniError ? reason : undefined);
    this.#startTasks();
  }

  #startTasks(): void {
    for (let task; (task = this.#queue[0]);) {
      const { id } = task.source;
      const idle = [...this.#lanes].filter((lane) => !lane.task);
      const lane = idle.find((own) => own.held.includes(id)) ?? idle[0];
      if (!lane && this.#lanes.size >= this.size) return;
      this.#queue.shift();
      this.#start(task, lane);
    }
  }

  /** Starts a new worker if there is no `idle` one. */
  #start(task: Task, idle?: Lane): void {
    let lane = idle;
    try {
      lane ??= this.#newLane();
      const { source, job, values } = task;
      const isHeld = lane.held.includes(source.id);
      lane.held = [...lane.held.filter((id) => id !== source.id), source.id];
      lane.task = task;
      lane.port.setBusy(true);
      lane.port.post({
        setup: idle ? undefined : this.setup,
        source: isHeld ? source.id : source,
        forget: lane.held.splice(0, lane.held.length - resultsHeld),
        job,
        values,
      });
    } catch (error) {
      // Workers are forbidden here, or an argument cannot be copied to one.
      task.reject(error);
      if (lane) this.#end(lane, error);
    }
  }

  #newLane(): Lane {
    const lane: Lane = {
      held: [],
      port: this.startWorker(
        (reply) => {
          this.#receive(lane, reply);
        },
        (message) => {
          this.#end(lane, new TafoniError("failed", `A worker failed: ${message}.`));
        },
      ),
    };
    this.#lanes.add(lane);
    return lane;
  }

  #receive(lane: Lane, reply: Reply): void {
    const { task } = lane;
    if (!task || !this.#lanes.has(lane)) return;
    if (reply.type === "progress") {
      task.options.onProgress?.(reply.stage, reply.done);
    } else if (reply.type === "remark") {
      if (isNews(task.source, reply.text)) (task.options.onRemark ?? this.onRemark)(reply.text);
    } else if (reply.type === "error" && reply.isFatal) {
      this.#end(lane, new TafoniError(reply.kind, reply.message));
    } else {
      if (reply.type === "value") task.resolve(reply.value);
      else task.reject(new TafoniError(reply.kind, reply.message));
      lane.task = undefined;
      lane.port.setBusy(false);
      this.#startTasks();
    }
  }
}
