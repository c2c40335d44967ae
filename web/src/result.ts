import type { Facts, Layer, Placements, Saved, Scene, Vector } from "./data.js";
import { Ground } from "./ground.js";
import type { CallOptions, Pool } from "./pool.js";
import type { Source } from "./protocol.js";

/** What a generator made. Each layer is computed when it is asked for. There is nothing to free. */
export class Result<Layers = Record<string, Layer>> {
  constructor(
    readonly generator: string,
    private readonly pool: Pool,
    private readonly source: Source,
  ) {}

  /** A layer, or one of its `parts`. */
  async layer<Name extends keyof Layers & string>(
    name: Name,
    options: CallOptions & { part?: string } = {},
  ): Promise<Layers[Name]> {
    return (await this.pool.run(this.source, "layer", [name, options.part], options)) as Layers[Name];
  }

  /** The names of the pieces that a layer is saved as in a folder, such as a rock's levels of detail. */
  parts(layer: keyof Layers & string, options?: CallOptions): Promise<string[]> {
    return this.pool.run(this.source, "parts", [layer], options);
  }

  /** The statistics of the whole result, and then of each rock, fragment or layer in it. */
  facts(options?: CallOptions): Promise<[Facts, ...Facts[]]> {
    return this.pool.run(this.source, "facts", [], options);
  }

  /** Its recipe as TOML, with every automatic choice written in. */
  recipe(options?: CallOptions): Promise<string> {
    return this.pool.run(this.source, "recipe", [], options);
  }

  /** Gives files in memory. Each output is as after -o: "rock.glb", "water=water.png" or "out/". */
  save(outputs: string | string[], options?: CallOptions): Promise<Saved> {
    return this.pool.run(this.source, "save", [[outputs].flat()], options);
  }

  /** Of terrain or a planet: all of it, at any level of detail. */
  async ground(options?: CallOptions): Promise<Ground> {
    return new Ground(await this.pool.run(this.source, "ground", [], options), this.pool, this.source);
  }

  /** Of a belt: the asteroids in a box, which may lie anywhere, largest first. */
  asteroids(low: Vector, high: Vector, options: CallOptions & { sizes?: [number, number] } = {}): Promise<Placements> {
    return this.pool.run(this.source, "asteroids", [low, high, options.sizes ?? [0, Infinity]], options);
  }

  /** Of a belt: an asteroid at a radius of 1, with a node for each level of detail. */
  asteroid(id: bigint, options?: CallOptions): Promise<Scene> {
    return this.pool.run(this.source, "asteroid", [id], options);
  }
}
