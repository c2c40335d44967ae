// The studio's state, and every way to change it. ui/ draws it.
import type { Source } from "../../src/protocol.js";
import { holdsWorld, linkIn } from "./address.js";
import { History } from "./history.js";
import { Markers } from "./markers.js";
import { recall, remember } from "./memory.js";
import { type Handover, Stage } from "./stage.js";
import { compile, makerCount, messageOf, workers, type Workers } from "./workers.js";
import { Workshop } from "./workshop.js";
import { World } from "./world.js";

/** Browsers refuse to change the address much more often, in milliseconds. */
const addressInterval = 350;
/** A change to one of these makes another place, to which the camera goes. */
const movesCamera = ["elevation", "elevation.cell", "place"];

export interface EditOptions {
  /** Edits in a row with the same gesture are undone together. */
  gesture?: string;
  /** The control by which a refusal is shown, and what was typed there. */
  field?: { path: string; typed: string };
  handover?: Handover;
}

/** All that needs the WebAssembly. */
export interface Engine {
  module: WebAssembly.Module;
  clerk: Workers;
  stage: Stage;
  workshop: Workshop;
}

export class Studio {
  /** With none, the gallery shows. */
  world?: World;
  engine?: Engine;
  /** What is being waited for before the world can change. */
  waiting = "";
  /** Why the last thing that was tried came to nothing. */
  problem = "";
  refusal?: { path: string; typed: string; message: string };
  readonly history = new History();
  readonly markers = new Markers(this);

  #starting?: Promise<Engine>;
  #edits = Promise.resolve();
  #editCount = 0;
  #addressTimer?: number;

  constructor(readonly render: () => void) {}

  get isBusy(): boolean {
    if (this.#editCount > 0) return true;
    if (!this.world || !this.engine || this.world.missingFiles.length > 0) return false;
    const { stage, workshop } = this.engine;
    return !workshop.isDone || !(stage.isSharp || stage.failure || workshop.error);
  }

  /** The address of the world that was last open in this browser. */
  get lastAddress(): string {
    return recall("localStorage", "last", "");
  }

  start(): Promise<Engine> {
    return (this.#starting ??= this.#startEngine());
  }

  /** Shows what the address holds. */
  follow(): void {
    const address = location.hash.slice(1);
    if (holdsWorld(address)) {
      this.edit(() => this.#worldAt(address), { handover: "new-world" });
      return;
    }
    this.world = undefined;
    this.engine?.workshop.rest();
    this.render();
  }

  open(start: Source["start"]): void {
    this.edit(async () => World.open((await this.start()).clerk, start), { handover: "new-world" });
  }

  /** Edits wait their turn. One that throws, or that gives no world, changes nothing. */
  edit(change: (world: World | undefined) => Promise<World | undefined>, options: EditOptions = {}): void {
    ++this.#editCount;
    this.#edits = this.#edits.then(async () => {
      this.problem = "";
      this.refusal = undefined;
      try {
        const world = await change(this.world);
        if (world) this.#adopt(world, options);
      } catch (error) {
        if (options.field) this.refusal = { ...options.field, message: messageOf(error) };
        else this.problem = messageOf(error);
      }
      this.waiting = "";
      --this.#editCount;
      this.render();
    });
    this.render();
  }

  change(change: (world: World) => Promise<World>, options?: EditOptions): void {
    this.edit(async (world) => world && change(world), options);
  }

  step(way: "undo" | "redo"): void {
    this.edit(
      async () => {
        const address = this.history[way]();
        return address === undefined ? undefined : this.#worldAt(address);
      },
      { gesture: "step" },
    );
  }

  async #startEngine(): Promise<Engine> {
    let module;
    try {
      module = await compile();
    } catch (error) {
      this.#starting = undefined;
      throw new Error(
        "The studio did not load. Check the connection, or use a newer browser: it needs WebAssembly " +
          `with SIMD. (${messageOf(error)})`,
        { cause: error },
      );
    }
    const stage = new Stage(workers(module, "1GB").branch(), {
      places: () => this.markers.places(),
      onFrame: (places, pixels) => {
        this.markers.show(places, pixels);
      },
      onClick: (x, y) => {
        this.markers.click(x, y);
      },
      onChange: this.render,
    });
    const maker = () => workers(module, "700MB");
    const workshop = new Workshop([maker(), ...Array.from({ length: makerCount() - 1 }, maker)], stage, this.render);
    return (this.engine = { module, clerk: workers(module, "100MB"), stage, workshop });
  }

  async #worldAt(address: string): Promise<World> {
    const { toml, files } = linkIn(address);
    return World.open((await this.start()).clerk, { toml }, files, this.world);
  }

  #adopt(world: World, { gesture, handover }: EditOptions): void {
    const before = this.world;
    if (before?.address === world.address) return;
    this.world = world;
    if (gesture !== "step") this.history.add(world.address, gesture);
    this.#writeAddress(before === undefined);
    const isElsewhere =
      before?.generator !== world.generator ||
      before.source !== world.source ||
      movesCamera.some((path) => before.text(path) !== world.text(path));
    if (isElsewhere || handover === "new-world") this.markers.reset();
    if (world.missingFiles.length > 0) this.engine?.workshop.rest();
    else this.engine?.workshop.show(world, handover ?? (isElsewhere ? "new-world" : "edit"));
  }

  /** `isArrival` leaves the gallery behind, for the browser's Back button. */
  #writeAddress(isArrival = false): void {
    const address = this.world?.address;
    if (!address || (this.#addressTimer !== undefined && !isArrival)) return;
    remember("localStorage", "last", address);
    if (location.hash === `#${address}`) return;
    history[holdsWorld(location.hash.slice(1)) ? "replaceState" : "pushState"](null, "", `#${address}`);
    this.#addressTimer = setTimeout(() => {
      this.#addressTimer = undefined;
      this.#writeAddress();
    }, addressInterval);
  }
}
