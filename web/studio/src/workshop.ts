// Has the makers generate each world for the stage: first a draft, and then the rest. The latest world wins.
import type { CallOptions } from "../../src/pool.js";
import type { JobArguments } from "../../src/protocol.js";
import type { RawSetting } from "../../src/settings.js";
import { lengthOf, withoutItem } from "./edits.js";
import type { Handover, Stage } from "./stage.js";
import type { StudioJobs } from "./worker/entry.js";
import type { Dressing, LandFacts } from "./worker/maker.js";
import { isAbort, messageOf, type Workers } from "./workers.js";
import type { World } from "./world.js";

/** In milliseconds. Work on a world that has changed goes on for this long, so that a drag shows results. */
const grace = 1500;
const leastShowing = 900;
/** The widths of textures: in a draft, and at most on land, which has many. */
const draftPixels = 128;
const mostLandPixels = 512;
/** Land is dressed once the camera is this many metres above it, and it is no more times too coarse than this. */
const dressingClearance = 2500;
const dressingCoarseness = 4;

function cappedPixels(world: World, most: number, paths: RegExp): RawSetting[] {
  return world.recipe.parameters
    .filter(({ path, value }) => paths.test(path) && Number(value) > most)
    .map(({ path }) => [path, [most]]);
}

export function draftSettings(world: World): RawSetting[] {
  return cappedPixels(world, draftPixels, /^pixels$/);
}

/** The index of the landmark that an error is about. */
export function failedLandmark(message: string): number | undefined {
  const index = /^landmarks\.(\d+)/.exec(message)?.[1];
  return index === undefined ? undefined : Number(index);
}

/** One world's turn in the workshop. */
class Turn {
  readonly #supersession = new AbortController();
  readonly remarks = new Set<string>();

  constructor(
    readonly world: World,
    readonly version: number,
    public handover: Handover,
    /** It shows what can be made of a world that failed. */
    readonly isStandIn = false,
  ) {}

  get isSuperseded(): boolean {
    return this.#supersession.signal.aborted;
  }

  supersede(): void {
    this.#supersession.abort();
  }

  /** Stopping a job costs the maker all that it holds, so a superseded one first has its `patience`. */
  async run<Name extends keyof StudioJobs>(
    maker: Workers,
    job: Name,
    values: JobArguments<StudioJobs[Name]>,
    options: CallOptions & { patience?: number } = {},
  ): Promise<ReturnType<StudioJobs[Name]>> {
    const { signal } = this.#supersession;
    const stop = new AbortController();
    const abort = () => {
      stop.abort();
    };
    const timer = setTimeout(() => {
      if (signal.aborted) abort();
      signal.addEventListener("abort", abort);
    }, options.patience ?? grace);
    try {
      return await maker.run(this.world.source, job, values, { ...options, signal: stop.signal });
    } finally {
      clearTimeout(timer);
      signal.removeEventListener("abort", abort);
    }
  }
}

export class Workshop {
  /** What is being done, for the user to read. Empty while only tiles are made. */
  activity = "";
  error = "";
  remarks: string[] = [];
  /** Of the land that was last made. */
  land?: LandFacts;
  /** False while the stage still has a world from which the user has gone elsewhere. */
  hasShown = false;

  /** The last world before this one that was made without fault. */
  lastGood?: World;

  #asked?: World;
  #current?: Turn;
  #next?: Turn;
  #version = 0;
  /** `LandFacts.models` of those that the stage has, and whether its textures are this land's. */
  #stageModels = "";
  #isPainted = false;

  /** The first of the `makers` leads: it alone packs subjects. */
  constructor(
    private readonly makers: [Workers, ...Workers[]],
    private readonly stage: Stage,
    private readonly onChange: () => void,
  ) {}

  /** Whether the last world has been made, as far as the camera needs. */
  get isDone(): boolean {
    return !this.#next && this.activity === "" && !(this.land && !this.#isPainted && this.#isLow && !this.error);
  }

  show(world: World, handover: Handover): void {
    if (!this.error && this.isDone && this.hasShown) this.lastGood = this.#asked;
    this.#asked = world;
    const isNew = handover === "new-world" || this.#next?.handover === "new-world";
    if (isNew) [this.land, this.hasShown, this.remarks] = [undefined, false, []];
    this.#next = new Turn(world, ++this.#version, isNew ? "new-world" : handover);
    if (this.#current) this.#current.supersede();
    else void this.#work();
  }

  rest(): void {
    [this.#next, this.land, this.remarks] = [undefined, undefined, []];
    this.#current?.supersede();
  }

  get #isOvertaken(): boolean {
    return this.#next !== undefined;
  }

  get #isLow(): boolean {
    return (this.stage.facts.clearance ?? Infinity) < dressingClearance;
  }

  #report(activity: string): void {
    this.activity = activity;
    this.onChange();
  }

  async #work(): Promise<void> {
    for (let turn; (turn = this.#current = this.#next);) {
      this.#next = undefined;
      if (!turn.isStandIn) this.error = "";
      this.#report(turn.world.isLand ? "Shaping the land" : "Making a draft");
      try {
        await (turn.world.isLand ? this.#makeLand(turn) : this.#makeModel(turn));
      } catch (error) {
        if (!isAbort(error) && !this.#isOvertaken) await this.#fail(turn, messageOf(error));
      }
      // If it never came to be shown, the next world must move the camera.
      const next = this.#next as Turn | undefined;
      if (next && turn.handover === "new-world") next.handover = turn.handover;
      turn.supersede();
    }
    this.#report("");
  }

  /** Land is still shown without a landmark that cannot be made, so that there is ground to move it on. */
  async #fail(turn: Turn, message: string): Promise<void> {
    this.error ||= message;
    const index = failedLandmark(message);
    if (index === undefined || index >= lengthOf(turn.world, "landmarks")) return;
    const rest = await withoutItem(turn.world, "landmarks", index);
    this.#next ??= new Turn(rest, ++this.#version, turn.handover === "new-world" ? turn.handover : "edit", true);
  }

  async #prepare(turn: Turn, maker: Workers, settings: RawSetting[]) {
    const facts = await turn.run(maker, "prepare", [turn.world.recipe.toml, settings, turn.version], {
      onRemark: (remark) => turn.remarks.add(remark),
    });
    this.remarks = [...turn.remarks];
    return facts;
  }

  async #stageSubject(turn: Turn, parcel: Uint8Array): Promise<void> {
    if (await this.stage.isOpen()) await this.stage.show(parcel, turn.handover);
    turn.handover = "refinement";
    this.hasShown ||= this.#next?.handover !== "new-world";
  }

  async #makeModel(turn: Turn): Promise<void> {
    const [lead] = this.makers;
    const draft = draftSettings(turn.world);
    await this.#prepare(turn, lead, draft);
    await this.#stageSubject(turn, await turn.run(lead, "pack", [{}]));
    if (draft.length === 0 || turn.isSuperseded || this.stage.failure) return;
    this.#report("Painting");
    await turn.run(lead, "prepare", [turn.world.recipe.toml, [], turn.version], { patience: 0 });
    await this.#stageSubject(turn, await turn.run(lead, "pack", [{}]));
  }

  async #makeLand(turn: Turn): Promise<void> {
    const [lead, ...others] = this.makers;
    const settings = cappedPixels(turn.world, mostLandPixels, /^(texture-|scatter\..*)pixels$/);
    // A maker that fails here makes no tiles. The lead says why.
    const helpers = others.map((maker) =>
      turn.run(maker, "prepare", [turn.world.recipe.toml, settings, turn.version]).then(
        () => maker,
        () => undefined,
      ),
    );
    const land = (await this.#prepare(turn, lead, settings)) as LandFacts & { isEdit: boolean };
    this.#isPainted &&= land.isEdit;
    const hasStones = this.#isLow && land.hasModels && land.models === this.#stageModels;
    this.#isPainted &&= hasStones || land.models === "";
    await this.#stageSubject(turn, await turn.run(lead, "pack", [{ hasStones }]));
    this.land = land;
    this.#report("");
    if (this.stage.failure) return;

    const shownUntil = performance.now() + leastShowing;
    const isOver = () => turn.isSuperseded && performance.now() > shownUntil;
    let dressed: Uint8Array | undefined;
    const dress = async () => {
      await this.#makeTiles(turn, lead, hasStones, () => isOver() || this.#wantsDressing(turn));
      if (!turn.isSuperseded) dressed = await this.#dress(turn, land);
    };
    await allOf(turn, [
      dress(),
      ...helpers.map(async (maker) =>
        this.#makeTiles(turn, await maker, hasStones, () => isOver() || dressed !== undefined),
      ),
    ]);
    if (!dressed) return;
    await this.#stageSubject(turn, dressed);
    [this.#stageModels, this.#isPainted] = [land.models, true];
    this.#report("");
    await allOf(
      turn,
      [lead, ...helpers].map(async (maker) => this.#makeTiles(turn, await maker, true, () => turn.isSuperseded)),
    );
  }

  #wantsDressing(turn: Turn): boolean {
    const { coarseness = Infinity, isRefining } = this.stage.facts;
    return !turn.isSuperseded && !this.#isPainted && this.#isLow && (coarseness < dressingCoarseness || !isRefining);
  }

  #dress(turn: Turn, { models }: LandFacts): Promise<Uint8Array> {
    const dressing: Dressing = { hasStones: true, withTextures: true, withModels: models !== this.#stageModels };
    this.#report(dressing.withModels && models ? "Growing plants and painting the ground" : "Painting the ground");
    return turn.run(this.makers[0], "pack", [dressing], { patience: 0 });
  }

  async #makeTiles(turn: Turn, maker: Workers | undefined, hasStones: boolean, isOver: () => boolean): Promise<void> {
    if (!maker) return;
    if (hasStones) await turn.run(maker, "addScenery", []);
    while (!isOver()) {
      const order = await this.stage.takeOrder();
      if (!order) continue;
      let tile;
      try {
        tile = await turn.run(maker, "makeTile", [order.parcel]);
      } finally {
        await this.stage.deliver(order.id, tile);
      }
    }
  }
}

/** Ends the turn at the first failure, but waits for all: no maker may take an order of the next world. */
async function allOf(turn: Turn, tasks: Promise<void>[]): Promise<void> {
  const failures: unknown[] = [];
  await Promise.all(
    tasks.map((task) =>
      task.catch((error: unknown) => {
        if (!turn.isSuperseded) failures.push(error);
        turn.supersede();
      }),
    ),
  );
  if (failures.length > 0) throw failures[0];
}
