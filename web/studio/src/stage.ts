// The picture: the page's end of the worker that draws. It steps that worker while anything moves or sharpens.
import type { Grid } from "../../src/data.js";
import type { Place } from "./edits.js";
import { recall, remember } from "./memory.js";
import { Steering } from "./steering.js";
import type { StageFacts } from "./worker/stage.js";
import { messageOf, noFiles, type Workers } from "./workers.js";

/** These are in the order of the viewer's own enumerations. */
export const travels = ["fly", "walk", "orbit"] as const;
export const qualities = ["low", "medium", "high", "ultra"] as const;
const handovers = ["edit", "refinement", "new-world"] as const;
export type Handover = (typeof handovers)[number];

/** By quality: the most pixels for each CSS pixel, and by how many pixels the ground may be off. */
const pixelRatios = [1, 1.5, 2, 2];
const pixelErrors = [3, 2.5, 2, 1.4];
/** In milliseconds: how long wind and waves go on after the last touch, and the slowest frame that shows them. */
const liveliness = 30_000;
const slowestLivelyFrame = 100;
const longestStep = 0.25;

const noWebGl =
  "This browser has no WebGL 2, so it cannot show the picture. You can still change and download " +
  "the world. Turn on hardware acceleration, or try another browser.";

export interface StageListener {
  /** The places to mark. */
  places(): Place[];
  /** Their CSS pixels in the frame that was just drawn. Those out of sight are NaN. */
  onFrame(places: Place[], pixels: Place[]): void;
  onChange(): void;
  onClick(x: number, y: number): void;
}

export class Stage {
  readonly canvas = document.createElement("canvas");
  readonly steering: Steering;
  facts: StageFacts = {};
  /** Why there is no picture. */
  failure = "";
  quality = 1;
  readonly sun: [azimuth: number, elevation: number] = [-92, 24];
  /** Whether the picture on screen is the last word on the subject. */
  isSharp = false;

  readonly #opening: Promise<boolean>;
  #pixelRatio = 1;
  #isStale = true;
  #isUrgent = false;
  #lastTouch = 0;
  #lastFrame = 0;
  #frameTime = 0;
  #stepped = Promise.withResolvers<undefined>();

  constructor(
    private readonly worker: Workers,
    private readonly listener: StageListener,
  ) {
    Object.assign(this.canvas, {
      tabIndex: 0,
      role: "application",
      ariaLabel: "The world. W, A, S, D, Q and E move, and the arrows look around.",
    });
    this.steering = new Steering(this.canvas, (x, y) => {
      listener.onClick(x, y);
    });
    this.#opening = this.#open();
  }

  /** False if it cannot draw. */
  async isOpen(): Promise<boolean> {
    return (await this.#opening) && !this.failure;
  }

  async show(parcel: Uint8Array, handover: Handover): Promise<void> {
    await this.worker.run(noFiles, "show", [parcel, handovers.indexOf(handover)]);
    this.facts = { ...this.facts, isRefining: true, coarseness: Infinity };
    this.redraw();
  }

  /** The next tile that is wanted. With none, it first waits for the camera's next step. */
  async takeOrder() {
    const order = await this.worker.run(noFiles, "takeOrder", []);
    if (!order) await this.#stepped.promise;
    return order;
  }

  /** With no parcel, the order is given up. */
  async deliver(id: number, parcel: Uint8Array = new Uint8Array()): Promise<void> {
    await this.worker.run(noFiles, "deliver", [id, parcel]);
  }

  pick(x: number, y: number, kind = 0) {
    return this.worker.run(noFiles, "pick", [x * this.#pixelRatio, y * this.#pixelRatio, kind]);
  }

  picture(parcel: Uint8Array, side: number): Promise<Grid<Uint8Array>> {
    return this.worker.run(noFiles, "picture", [parcel, side]);
  }

  setTravel(travel: (typeof travels)[number]): void {
    this.#tell(this.worker.run(noFiles, "setTravel", [travels.indexOf(travel)]));
  }

  restart(showsWindow = false): void {
    this.#tell(this.worker.run(noFiles, "restart", [showsWindow]));
  }

  setQuality(quality: number): void {
    this.quality = quality;
    remember("localStorage", "quality", quality);
    this.setDisplay();
  }

  setDisplay(): void {
    const { clientWidth, clientHeight } = this.canvas;
    if (clientWidth === 0 || clientHeight === 0 || this.failure) return;
    this.#pixelRatio = Math.min(devicePixelRatio, pixelRatios[this.quality] ?? 1);
    this.#tell(
      this.worker.run(noFiles, "setDisplay", [
        {
          width: Math.ceil(clientWidth * this.#pixelRatio),
          height: Math.ceil(clientHeight * this.#pixelRatio),
          quality: this.quality,
          pixelError: (pixelErrors[this.quality] ?? 2) * this.#pixelRatio,
          sun: this.sun,
        },
      ]),
    );
  }

  /** Asks for a frame as soon as one can be drawn. */
  redraw(): void {
    this.#isStale = this.#isUrgent = true;
    this.isSharp = false;
    this.#lastTouch = performance.now();
  }

  async #open(): Promise<boolean> {
    try {
      const renderer =
        "transferControlToOffscreen" in this.canvas &&
        (await this.worker.run(noFiles, "open", [this.canvas.transferControlToOffscreen()]));
      if (!renderer) {
        this.#fail(noWebGl);
        return false;
      }
      const isWeak =
        /swiftshader|llvmpipe|software|basic render/i.test(renderer) || matchMedia("(hover: none)").matches;
      this.quality = recall("localStorage", "quality", isWeak ? 0 : 1);
      new ResizeObserver(() => {
        this.setDisplay();
      }).observe(this.canvas);
      this.#tell(this.#run());
      return true;
    } catch (error) {
      this.#fail(messageOf(error));
      return false;
    }
  }

  #tell(call: Promise<unknown>): void {
    call.then(
      () => {
        this.redraw();
      },
      (error: unknown) => {
        this.#fail(`The picture has stopped. Reload the page: nothing is lost. (${messageOf(error)})`);
      },
    );
  }

  #fail(message: string): void {
    this.failure ||= message;
    this.#stepped.reject(new Error(message));
    this.#stepped.promise.catch(() => undefined);
    this.listener.onChange();
  }

  async #run(): Promise<void> {
    for (let before = performance.now(); ;) {
      await new Promise(requestAnimationFrame);
      const now = performance.now();
      await this.#step(Math.min((now - before) / 1000, longestStep), now);
      before = now;
      this.#stepped.resolve(undefined);
      this.#stepped = Promise.withResolvers();
    }
  }

  async #step(seconds: number, now: number): Promise<void> {
    const controls = this.steering.take(seconds);
    if (controls.some((value) => value !== 0)) this.redraw();
    const isLively =
      now < this.#lastTouch + liveliness &&
      this.#frameTime < slowestLivelyFrame &&
      !matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (!this.canvas.isConnected || (this.isSharp && !isLively)) return;
    // Where frames are slow, they would take the processor from the makers.
    const isDue = this.#isUrgent || !this.facts.isRefining || now > this.#lastFrame + 4 * this.#frameTime;
    const places = this.listener.places();
    const wasTouchedAt = this.#lastTouch;
    const { facts, pixels, frameTime, isDrawing } = await this.worker.run(noFiles, "step", [
      {
        controls,
        seconds,
        mayFlyItself: isLively,
        wantsFrame: isLively || (this.#isStale && isDue),
        places: Float64Array.from(places.flat()),
      },
    ]);
    this.#frameTime = frameTime;
    if (pixels) {
      this.#lastFrame = now;
      if (wasTouchedAt === this.#lastTouch) this.#isStale = this.#isUrgent = false;
      this.listener.onFrame(
        places,
        places.map((_, index) => [
          (pixels[2 * index] ?? NaN) / this.#pixelRatio,
          (pixels[2 * index + 1] ?? NaN) / this.#pixelRatio,
        ]),
      );
    }
    this.#isStale ||= facts.isRefining === true;
    const summary = () => String([this.isSharp, this.facts.travel, this.facts.isRefining]);
    const before = summary();
    this.facts = facts;
    this.isSharp = !this.#isStale && (isLively || !isDrawing);
    if (summary() !== before) this.listener.onChange();
  }
}
