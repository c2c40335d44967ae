import type { Camera, Frame, Placements, Tile, Vector } from "./data.js";
import type { CallOptions, Pool } from "./pool.js";
import type { Source } from "./protocol.js";
import { settingsOf } from "./settings.js";

/** docs/streaming.md explains each. */
export interface StreamOptions {
  /** For tiles. The default is "400MB". */
  memory?: string;
  /** The draw distance on a plane, in metres. */
  horizon?: number;
  finestSpacing?: number;
  /** Whether tiles carry the scatter. */
  stones?: boolean;
  /** Tolerances, in pixels. */
  error?: number;
  texel?: number;
  jump?: number;
}

/** Levels of detail for one moving camera. */
export class Streamer {
  readonly #tiles = new Map<string, Tile>();

  private constructor(
    private readonly pool: Pool,
    private readonly source: Source,
  ) {}

  static async start(pool: Pool, source: Source, options: StreamOptions): Promise<Streamer> {
    const { error, texel, jump, memory = "400MB", ...settings } = options;
    const tolerances = Object.entries({ error, texel, jump }).filter(
      (entry): entry is [string, number] => entry[1] !== undefined,
    );
    try {
      await pool.run(source, "startStream", [settingsOf({ memory, ...settings }), tolerances]);
    } catch (reason) {
      pool.close();
      throw reason;
    }
    return new Streamer(pool, source);
  }

  /** The next frame. It waits for one tile at most: coarser pieces stand in for late ones. */
  async update(camera: Camera): Promise<Frame> {
    return this.#withTiles(await this.pool.run(this.source, "update", [camera, false]));
  }

  /** A frame with all the tiles that the camera needs. Cancelling this closes the streamer. */
  async settle(camera: Camera, options?: CallOptions): Promise<Frame> {
    return this.#withTiles(await this.pool.run(this.source, "update", [camera, true], options));
  }

  /** The last frame's stones and plants, where they are to be drawn. */
  stones(): Promise<Placements> {
    return this.pool.run(this.source, "streamedStones", []);
  }

  /** The metres along a ray to the last frame's ground, or infinity. `direction` is of unit length. */
  castRay(origin: Vector, direction: Vector): Promise<number> {
    return this.pool.run(this.source, "castRay", [origin, direction]);
  }

  close(): void {
    this.pool.close();
    this.#tiles.clear();
  }

  #withTiles(frame: Frame<string>): Frame {
    for (const tile of frame.added) this.#tiles.set(tile.key, tile);
    const tileOf = (key: string) => this.#tiles.get(key) as Tile;
    const pieces = frame.pieces.map((piece) => ({
      ...piece,
      tile: tileOf(piece.tile),
      parent: piece.parent === null ? null : tileOf(piece.parent),
    }));
    const dropped = frame.dropped.map(tileOf);
    for (const key of frame.dropped) this.#tiles.delete(key);
    return { ...frame, pieces, dropped };
  }
}
