// A streamer in a worker. It makes tiles between updates, and sends each tile to the caller once.
import { allocate, call, check, cSettings, each, heap, obtain, scoped } from "../c/module.js";
import { frameAt, pieceAt, tileAt } from "../c/structs.js";
import { gridOf } from "../c/views.js";
import type { Camera, Frame, Tile } from "../data.js";
import type { RawSetting } from "../settings.js";

function cCamera({ eye, forward, up = [0, 1, 0], fieldOfView = 60, width, height }: Camera): Float64Array {
  const camera = Float64Array.of(...eye, ...forward, ...up, fieldOfView, 0);
  new Int32Array(camera.buffer, 80).set([width, height]);
  return camera;
}

/** A tile's mesh begins as its key does. */
function keyAt(address: number): string {
  const view = heap();
  return [view.getInt32(address, true), view.getBigInt64(address + 8, true), view.getBigInt64(address + 16, true)].join(
    "/",
  );
}

function copyOfTile(address: number): Tile {
  const { positions, targets, color, normal, ...place } = tileAt(address);
  return {
    key: keyAt(address),
    ...place,
    positions: gridOf(positions),
    targets: gridOf(targets),
    color: gridOf(color),
    normal: gridOf(normal),
  };
}

export class Stream {
  readonly handle: number;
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
    const pieces = each("streamer_piece", this.handle)
      .map(pieceAt)
      .map((piece) => ({ ...piece, tile: keyAt(piece.tile), parent: piece.parent ? keyAt(piece.parent) : null }));
    const added = each("streamer_added", this.handle).map(copyOfTile);
    const dropped = each("streamer_dropped", this.handle).map(keyAt);
    this.#workSoon();
    return { pieces, added, dropped, coarseness, isSettled, pending, bytes };
  }

  free(): void {
    clearTimeout(this.#timer);
    call("streamer_free", this.handle);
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
