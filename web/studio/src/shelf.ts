// The files that were dropped, which this browser keeps so that they outlast a reload.
import { get, set } from "idb-keyval";

const mostFileBytes = 256 << 20;
const inMemory = new Map<string, Uint8Array>();

const keyOf = (id: string, name: string) => `${id}/${name}`;

/** Where recipes find it. In a folder of its own, it cannot clash with a file that is exported. */
export function inputPath(name: string): string {
  return `inputs/${name}`;
}

export function baseName(path: string): string {
  return path.split(/[/\\]/).at(-1) ?? "";
}

/** Gives the file's id. It is held for this visit only, until it is kept. */
export async function hold(file: File): Promise<string> {
  if (file.size > mostFileBytes)
    throw new Error(
      `${file.name} is over ${mostFileBytes >> 20} MB. Only the desktop program reads such a large file.`,
    );
  const id = crypto.getRandomValues(new BigUint64Array(1)).join("");
  inMemory.set(keyOf(id, baseName(file.name)), new Uint8Array(await file.arrayBuffer()));
  return id;
}

export async function keep(id: string, name: string): Promise<void> {
  await set(keyOf(id, name), inMemory.get(keyOf(id, name)));
}

export async function stored(id: string, name: string): Promise<Uint8Array | undefined> {
  const key = keyOf(id, name);
  const bytes = inMemory.get(key) ?? (await get<Uint8Array>(key).catch(() => undefined));
  if (bytes) inMemory.set(key, bytes);
  return bytes;
}
