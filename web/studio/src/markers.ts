// Landmarks and the export window, as marks on the picture that can be placed and dragged.
import { lengthOf, middleOf, pinned, type Place, withLandmark, withWindowAt } from "./edits.js";
import { landmarkParts } from "./profiles.js";
import { travels } from "./stage.js";
import type { Studio } from "./studio.js";
import type { World } from "./world.js";

/** Only so many landmarks have marks. */
const mostMarked = 64;

/** The window, or a landmark by its index. */
export type Owner = "window" | number;

export interface Mark {
  owner: Owner;
  label: string;
  /** What can be dragged, and the line or outline that is drawn. */
  handles: Place[];
  line: Place[];
  isClosed: boolean;
}

/** What the next click on the ground does. */
type Tool =
  { places: "window" } | { places: "point"; landmark: number } | { places: "landmark"; kind: string; from?: Place };

function pairsOf(numbers: number[]): Place[] {
  return Array.from({ length: numbers.length / 2 }, (_, index) => [
    numbers[2 * index] ?? 0,
    numbers[2 * index + 1] ?? 0,
  ]);
}

export function landmarkLabel(world: World, index: number): string {
  return `${world.text(`landmarks.${index}.kind`)} ${index + 1}`;
}

function landmarkMark(world: World, index: number): Mark {
  const path = `landmarks.${index}`;
  const points = pairsOf(world.numbers(`${path}.points`));
  const centre = world.text(`${path}.path`) ? [] : pairsOf(world.numbers(`${path}.at`));
  return {
    owner: index,
    label: landmarkLabel(world, index),
    handles: points.length > 0 ? points : centre,
    line: points,
    isClosed: ["pad", "lake"].includes(world.text(`${path}.kind`)),
  };
}

/** Puts it where it lengthens the line least. */
function withPoint({ handles, isClosed }: Mark, place: Place): Place[] {
  const distance = (a?: Place, b?: Place) => (a && b ? Math.hypot(a[0] - b[0], a[1] - b[1]) : 0);
  const detours = Array.from({ length: handles.length + 1 }, (_, index) => {
    const [before, after] = isClosed
      ? [handles.at(index - 1), handles[index % handles.length]]
      : [handles[index - 1], handles[index]];
    return distance(before, place) + distance(place, after) - distance(before, after);
  });
  return handles.toSpliced(detours.lastIndexOf(Math.min(...detours)), 0, place);
}

export class Markers {
  tool?: Tool;
  selected?: number;
  /** Called when the marks have moved on screen. */
  onMove?: () => void;

  #pixels = new Map<string, Place>();
  #drag?: { owner: Owner; handle: number; place: Place };

  constructor(private readonly studio: Studio) {}

  get prompt(): string {
    const { tool } = this;
    if (tool?.places !== "landmark") return tool ? `Pick the spot where the ${tool.places} goes.` : "";
    if (!landmarkParts[tool.kind]?.isLine) return `Pick the spot where the ${tool.kind} goes.`;
    return `Pick the spot where the ${tool.kind} ${tool.from ? "ends" : "starts"}.`;
  }

  marks(): Mark[] {
    const { world, engine } = this.studio;
    const land = engine?.workshop.land;
    // On foot, most marks would lie behind hills.
    const isOnFoot = travels[engine?.stage.facts.travel ?? 0] === "walk";
    if (!world?.isLand || !land || (isOnFoot && this.selected === undefined && !this.tool)) return [];
    const marks = Array.from({ length: Math.min(lengthOf(world, "landmarks"), mostMarked) }, (_, index) =>
      landmarkMark(world, index),
    );
    if (land.hasWindow && !isOnFoot) {
      marks.unshift({
        owner: "window",
        label: "export window",
        handles: [middleOf(land)],
        line: pairsOf(land.outline),
        isClosed: true,
      });
    }
    if (this.tool?.places === "landmark" && this.tool.from)
      marks.push({ owner: -1, label: "start", handles: [this.tool.from], line: [], isClosed: false });
    return marks.map((mark) => this.#dragged(mark));
  }

  places(): Place[] {
    return this.marks().flatMap(({ handles, line }) => [...handles, ...line]);
  }

  show(places: Place[], pixels: Place[]): void {
    this.#pixels = new Map(pixels.map((pixel, index) => [String(places[index]), pixel]));
    this.onMove?.();
  }

  /** Whether the last frame was asked about it. */
  knows(place: Place): boolean {
    return this.#pixels.has(String(place));
  }

  /** Nothing if it is out of sight. */
  pixelOf(place: Place): Place | undefined {
    const pixel = this.#pixels.get(String(place));
    return pixel?.every(Number.isFinite) ? pixel : undefined;
  }

  reset(): void {
    this.tool = this.selected = this.#drag = undefined;
  }

  arm(tool?: Tool): void {
    this.tool = tool;
    this.studio.engine?.stage.redraw();
    if (tool) this.studio.engine?.stage.canvas.focus();
    this.studio.render();
  }

  select(owner?: Owner): void {
    this.selected = typeof owner === "number" ? owner : undefined;
    this.studio.engine?.stage.redraw();
    this.studio.render();
  }

  click(x: number, y: number): void {
    const { tool } = this;
    if (!tool) return;
    this.studio.edit(async (world) => {
      const kind = tool.places === "landmark" ? Object.keys(landmarkParts).indexOf(tool.kind) : 0;
      const { place, size = 0 } = (await this.studio.engine?.stage.pick(x, y, kind)) ?? {};
      return world && place && tool === this.tool ? this.#place(world, tool, place, size) : undefined;
    });
  }

  /** Moves a handle over the ground under a pixel. The world changes when it is dropped. */
  async dragTo(owner: Owner, handle: number, [x, y]: Place): Promise<void> {
    const { place } = (await this.studio.engine?.stage.pick(x, y)) ?? {};
    if (place) this.#drag = { owner, handle, place };
    this.studio.engine?.stage.redraw();
  }

  drop(gesture = ""): void {
    const drag = this.#drag;
    if (!drag) return;
    this.studio.change(
      async (world) => {
        this.#drag = undefined;
        if (drag.owner === "window") return this.#place(world, { places: "window" }, drag.place, 0);
        const { line } = landmarkMark(world, drag.owner);
        const moved = line.length > 0 ? line.with(drag.handle, drag.place).flat() : [...drag.place];
        return world.changed([[`landmarks.${drag.owner}.${line.length > 0 ? "points" : "at"}`, moved]]);
      },
      { gesture },
    );
  }

  #dragged(mark: Mark): Mark {
    const drag = this.#drag;
    const from = drag?.owner === mark.owner ? mark.handles[drag.handle] : undefined;
    if (!drag || !from) return mark;
    const handles = mark.handles.with(drag.handle, drag.place);
    const shifted = ([x, z]: Place): Place => [x + drag.place[0] - from[0], z + drag.place[1] - from[1]];
    return {
      ...mark,
      handles,
      line: mark.owner === "window" ? mark.line.map(shifted) : mark.line.length ? handles : [],
    };
  }

  async #place(world: World, tool: Tool, place: Place, size: number): Promise<World> {
    const land = this.studio.engine?.workshop.land;
    if (tool.places === "landmark" && landmarkParts[tool.kind]?.isLine && !tool.from) {
      this.arm({ ...tool, from: place });
      return world;
    }
    if (tool.places === "landmark" && String(tool.from) === String(place)) return world;
    this.arm();
    if (tool.places === "window") return land ? withWindowAt(world, place, land) : world;
    if (tool.places === "point") {
      const points = withPoint(landmarkMark(world, tool.landmark), place);
      return world.changed([[`landmarks.${tool.landmark}.points`, points.flat()]]);
    }
    this.selected = lengthOf(world, "landmarks");
    return withLandmark(await pinned(world, land), tool.kind, tool.from ? [tool.from, place] : [place], size);
  }
}
