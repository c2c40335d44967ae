// The stage's jobs. apps/studio/api.h describes each call.
import { arrayAt, call, check, emscripten, pointerTo } from "../../../src/c/module.js";
import { factsIn, gridOf } from "../../../src/c/views.js";
import type { Held } from "../../../src/worker/held.js";
import { data } from "../../../src/worker/jobs.js";
import { parcelIn } from "./maker.js";

export interface Display {
  width: number;
  height: number;
  quality: number;
  pixelError: number;
  sun: readonly [azimuth: number, elevation: number];
}

export interface Step {
  controls: Float64Array;
  seconds: number;
  mayFlyItself: boolean;
  wantsFrame: boolean;
  /** Places whose pixels are wanted with a frame. */
  places: Float64Array;
}

/** It has none of these before it has a subject, and the last three only for land. */
export interface StageFacts {
  isRefining?: boolean;
  position?: string;
  travel?: number;
  clearance?: number;
  coarseness?: number;
}

interface EmscriptenGl {
  registerContext(context: WebGL2RenderingContext, attributes: object): number;
  makeContextCurrent(handle: number): void;
}

/** Frames that the graphics card has yet to finish. With more of them, steering would lag. */
const mostFramesInFlight = 2;
/** After so many milliseconds, one is enough. */
const slowFrame = 50;

let gl: WebGL2RenderingContext;
const inFlight: { fence: WebGLSync; start: number }[] = [];
let frameTime = 0;

/** Gives the name of the renderer, or nothing without WebGL 2. */
function open(_held: Held, canvas: OffscreenCanvas): string | undefined {
  const context = canvas.getContext("webgl2", {
    alpha: false,
    antialias: false,
    depth: false,
    powerPreference: "high-performance",
  });
  if (!context) return undefined;
  gl = context;
  const { GL } = emscripten as unknown as { GL: EmscriptenGl };
  GL.makeContextCurrent(GL.registerContext(gl, { majorVersion: 2, enableExtensionsByDefault: false }));
  return String(gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER));
}

function mayDraw(): boolean {
  for (let first; (first = inFlight[0]) && gl.getSyncParameter(first.fence, gl.SYNC_STATUS) === gl.SIGNALED;) {
    frameTime = performance.now() - first.start;
    gl.deleteSync(first.fence);
    inFlight.shift();
  }
  return inFlight.length < (frameTime > slowFrame ? 1 : mostFramesInFlight);
}

/** It gives `pixels` only if it drew. */
function step(_held: Held, { controls, seconds, mayFlyItself, wantsFrame, places }: Step) {
  if (gl.isContextLost()) throw new Error("The graphics card gave up.");
  const draws = mayDraw() && wantsFrame;
  const start = performance.now();
  const facts: StageFacts = factsIn(data("stage_step", controls, seconds, Number(mayFlyItself), Number(draws)))[0];
  if (!draws) return { facts, frameTime, isDrawing: inFlight.length > 0 };
  inFlight.push({ fence: gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0) as WebGLSync, start });
  gl.flush();
  const projected = pointerTo(places);
  check("stage_project", projected, places.length / 2);
  return { facts, frameTime, isDrawing: true, pixels: arrayAt(Float64Array, projected, places.length) };
}

export const stageJobs = {
  open,
  step,
  show(held: Held, parcel: Uint8Array, handover: number) {
    check("stage_show", parcel, parcel.length, handover, held.context);
  },
  setDisplay(_held: Held, { width, height, quality, pixelError, sun }: Display) {
    if (gl.canvas.width !== width || gl.canvas.height !== height) Object.assign(gl.canvas, { width, height });
    check("stage_set_display", width, height, quality, pixelError, ...sun);
  },
  setTravel(_held: Held, travel: number) {
    check("stage_set_travel", travel);
  },
  restart(_held: Held, showsWindow: boolean) {
    check("stage_restart", Number(showsWindow));
  },
  takeOrder() {
    const order = data("stage_take_order");
    const parcel = parcelIn(order);
    return parcel && { id: factsIn(order)[0].id as number, parcel };
  },
  deliver(_held: Held, id: number, parcel: Uint8Array) {
    check("stage_deliver", id, parcel, parcel.length);
  },
  pick: (_held: Held, x: number, y: number, kind: number) =>
    factsIn(data("stage_pick", x, y, kind))[0] as { place?: [number, number]; size?: number },
  picture: (held: Held, parcel: Uint8Array, side: number) =>
    gridOf<Uint8Array>(call("data_grid", data("stage_picture", parcel, parcel.length, side, held.context), 0)),
};
