// A streamer in a worker. It makes tiles between updates, and sends each tile to the caller once.
import { allocate, call, check, cSettings, each, heap, obtain, scoped } from "../c/module.js";
import { frameAt, pieceAt, tileAt } from "../c/structs.js";
import { gridOf } from "../c/views.js";
import type { Camera, Frame, Tile } from "../data.js";
import type { RawSetting } from "../settings.js";

/** A tile is dropped once this many frames have not named it, so that a glance back needs no upload. */
const framesKept = 120;

function cCamera({ eye, forward, up = [0, 1, 0], fieldOfView = 60, width, height }: Camera): Float64Array {
  const camera = Float64Array.of(...eye, ...forward, ...up, fieldOfView, 0);
  new Int32Array(camera.buffer, 80).set([width, height]);
  return camera;
}

export class Stream {
  readonly handle: number;
  /** The last frame that named each tile which the caller has. */
  readonly #lastUses = new Map<string, number>();
  #frame = 0;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(ground: number, settings: RawSetting[], tolerances: [string, number][]) {
    this.handle = obtain("streamer_new", ground, ...cSettings([...settings, ["workers", "0"]]));
    for (const [name, pixels] of tolerances) check("streamer_set", this.handle, name, pixels);
  }

  /** With a `context`, it first makes all the tiles that the camera needs. */
  update(camera: Camera, context?: number): Frame<string> {
    const { coarseness, isSettled, pending, bytes } = frameAt(
      context
        ? obtain("streamer_settle", this.handle, cCamera(camera), context)
        : obtain("streamer_update", this.handle, cCamera(camera)),
    );
    ++this.#frame;
    const added: Tile[] = [];
    const pieces = each("streamer_piece", this.handle)
      .map(pieceAt)
      .map((piece) => ({
        ...piece,
        tile: this.#use(piece.tile, added),
        parent: piece.parent ? this.#use(piece.parent, added) : null,
      }));
    const dropped = [...this.#lastUses].filter(([, used]) => used < this.#frame - framesKept).map(([key]) => key);
    for (const key of dropped) this.#lastUses.delete(key);
    this.#workSoon();
    return { pieces, added, dropped, coarseness, isSettled, pending, bytes };
  }

  free(): void {
    clearTimeout(this.#timer);
    call("streamer_free", this.handle);
  }

  #use(address: number, added: Tile[]): string {
    const { positions, targets, color, normal, ...place } = tileAt(address);
    const key = [place.level, place.x, place.z].join("/");
    if (!this.#lastUses.has(key)) {
      added.push({
        key,
        ...place,
        positions: gridOf(positions),
        targets: gridOf(targets),
        color: gridOf(color),
        normal: gridOf(normal),
      });
    }
    this.#lastUses.set(key, this.#frame);
    return key;
  }

  /** One tile at a time, so that the next update waits for no more than that. */
  #workSoon(): void {
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      const hasWorked = scoped(() => {
        const flag = allocate(1);
        check("streamer_work", this.handle, flag);
        return heap().getUint8(flag) !== 0;
      });
      if (hasWorked) this.#workSoon();
    });
  }
}
