// The WebAssembly instance of this worker: its memory, and calls into the C API of tafoni.h.
import { errorKinds, TafoniError } from "../error.js";
import type { RawSetting } from "../settings.js";
import start, { type Emscripten } from "../tafoni.js";

export let emscripten: Emscripten;

export async function instantiate(module: WebAssembly.Module): Promise<void> {
  emscripten = await new Promise((resolve, reject) => {
    start({
      instantiateWasm: (imports, done) => void WebAssembly.instantiate(module, imports).then(done, reject),
    }).then(resolve, reject);
  });
}

export function heap(): DataView<ArrayBuffer> {
  return new DataView(emscripten.HEAPU8.buffer);
}

const decoder = new TextDecoder();

export function textAt(address: number): string {
  const bytes = emscripten.HEAPU8;
  return address ? decoder.decode(bytes.subarray(address, bytes.indexOf(0, address))) : "";
}

/** A copy, which outlives the handle and can go to another thread. */
export function arrayAt<T extends { slice(): T }>(
  Type: new (buffer: ArrayBuffer, address: number, count: number) => T,
  address: number,
  count: number,
): T {
  return new Type(emscripten.HEAPU8.buffer, address, count).slice();
}

function exported(name: string) {
  const found = emscripten[`_${name}`];
  if (!found) throw new TafoniError("failed", `The WebAssembly file lacks ${name}. It is of another version.`);
  return found;
}

// What to release when the innermost `scoped` call ends.
let releases: (() => void)[] = [];

/** Calls `work`, and then frees the memory and the temporary handles that it took. */
export function scoped<T>(work: () => T): T {
  const outer = releases;
  releases = [];
  try {
    return work();
  } finally {
    const own = releases;
    releases = outer;
    for (const release of own) release();
  }
}

export function allocate(bytes: number): number {
  const address = bytes < 2 ** 31 ? exported("malloc")(Math.max(bytes, 1)) : 0;
  if (!address) throw new TafoniError("out-of-memory", "There is too little memory. Ask for less.");
  releases.push(() => exported("free")(address));
  return address;
}

/** Text and arrays are copied in, and passed as pointers. */
export type Argument = number | bigint | string | ArrayBufferView | null | undefined;

export function pointerTo(value: string | ArrayBufferView): number {
  if (typeof value === "string" && value.includes("\0"))
    throw new TafoniError("bad-value", "A name or a value holds a zero character. Remove it.");
  const bytes =
    typeof value === "string"
      ? new TextEncoder().encode(`${value}\0`)
      : new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  const address = allocate(bytes.length);
  emscripten.HEAPU8.set(bytes, address);
  return address;
}

/** Calls `tafoni_NAME`. */
export function call(name: string, ...values: Argument[]): number {
  const passed = values.map((value) =>
    typeof value === "number" || typeof value === "bigint" ? value : value == null ? 0 : pointerTo(value),
  );
  return exported(`tafoni_${name}`)(...passed);
}

/** Calls a function that returns a status, and throws unless it succeeded. */
export function check(name: string, ...values: Argument[]): void {
  const kind = errorKinds[call(name, ...values) - 1];
  if (kind) throw new TafoniError(kind, textAt(call("last_error")));
}

/** Calls a function whose last argument receives a pointer, and returns that. */
export function obtain(name: string, ...values: Argument[]): number {
  const out = allocate(4);
  check(name, ...values, out);
  return heap().getUint32(out, true);
}

/** Has a handle freed at the end of the scope. */
export function temporary(kind: "data" | "ground" | "recipe" | "result", handle: number): number {
  releases.push(() => call(`${kind}_free`, handle));
  return handle;
}

/** The pointers that a function gives for the indices from 0, until it gives null. */
export function each(name: string, ...values: Argument[]): number[] {
  const found: number[] = [];
  for (let next; (next = call(name, ...values, found.length));) found.push(next);
  return found;
}

/** An array of `tafoni_setting`, and its length. */
export function cSettings(settings: RawSetting[]): [Uint32Array, number] {
  const members = settings.flatMap(([name, value]) =>
    typeof value === "string"
      ? [pointerTo(name), pointerTo(value), 0, 0]
      : [pointerTo(name), 0, pointerTo(Float64Array.from(value)), value.length],
  );
  return [Uint32Array.from(members), settings.length];
}
