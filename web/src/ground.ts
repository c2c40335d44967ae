import type { Grid, GroundInfo, Placements, Scene, Vector } from "./data.js";
import { TafoniError } from "./error.js";
import type { CallOptions, Pool } from "./pool.js";
import type { Source } from "./protocol.js";
import { Streamer, type StreamOptions } from "./streamer.js";

/** All of a terrain or a planet. */
export class Ground {
  constructor(
    readonly info: GroundInfo,
    private readonly pool: Pool,
    private readonly source: Source,
  ) {}

  /** The ground above or below each X, Y and Z, with the detail that samples `spacing` apart can show. */
  async sample(
    positions: ArrayLike<number>,
    spacing: number,
    options?: CallOptions,
  ): Promise<{ heights: Float32Array; normals: Float32Array }> {
    if (positions.length % 3 !== 0) throw new TafoniError("bad-value", "Give X, Y and Z for each position.");
    return this.pool.run(this.source, "sample", [Float64Array.from(positions), spacing], options);
  }

  /** 257 by 257 heights, and the most that the next level differs. Level 0 is the coarsest. */
  async tile(
    level: number,
    x: number | bigint,
    z: number | bigint,
    options?: CallOptions,
  ): Promise<{ height: Grid<Float32Array>; error: number }> {
    return this.pool.run(this.source, "tile", [level, BigInt(x), BigInt(z)], options);
  }

  /** The scattered stones and plants within `radius`, largest first. Their prototypes are indices for `model`. */
  stones(
    position: Vector,
    radius: number,
    options: CallOptions & { sizes?: [number, number] } = {},
  ): Promise<Placements> {
    return this.pool.run(this.source, "stones", [position, radius, options.sizes ?? [0, Infinity]], options);
  }

  /** A node of radius 1 for each level of detail. */
  model(index: number, options?: CallOptions): Promise<Scene> {
    return this.pool.run(this.source, "model", [index], options);
  }

  /** Starts a worker that streams this ground around one camera. Close it when you are done. */
  async stream(options: StreamOptions = {}): Promise<Streamer> {
    return Streamer.start(this.pool.branch(), this.source, options);
  }
}
