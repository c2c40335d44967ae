// A world as the part of an address after "#". Links are kept and shared, so this format stays readable:
//   recipe=BASE64URL(DEFLATE(the recipe's TOML))&file=ID/NAME&file=...
// The recipe is whole, since presets and defaults may change between releases.
import { deflateSync, inflateSync } from "fflate";

export interface Link {
  toml: string;
  /** The id under which this browser stores each input file, by the file's name. */
  files: ReadonlyMap<string, string>;
}

export const mostRecipeBytes = 1 << 20;

/** They would treble a link's length. */
function withoutComments(toml: string): string {
  return toml.replace(/("(?:[^"\\\n]|\\.)*"|'[^'\n]*')|#.*/g, "$1").replace(/ *\n+/g, "\n");
}

export function addressOf({ toml, files }: Link): string {
  const packed = deflateSync(new TextEncoder().encode(withoutComments(toml)), { level: 9 });
  const base64 = btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(""));
  const parts = new URLSearchParams({ recipe: base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "") });
  for (const [name, id] of files) parts.append("file", `${id}/${name}`);
  return parts.toString();
}

export function holdsWorld(address: string): boolean {
  return new URLSearchParams(address).has("recipe");
}

function unpacked(recipe: string): Uint8Array {
  try {
    const base64 = recipe.replaceAll("-", "+").replaceAll("_", "/");
    const packed = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    return inflateSync(packed, { out: new Uint8Array(mostRecipeBytes) });
  } catch {
    return new Uint8Array();
  }
}

export function linkIn(address: string): Link {
  const parts = new URLSearchParams(address);
  const bytes = unpacked(parts.get("recipe") ?? "");
  if (bytes.length === 0 || bytes.length >= mostRecipeBytes)
    throw new Error("This link is damaged, or was cut short. Ask for the whole of it.");
  const files = parts
    .getAll("file")
    .map((file) => file.split("/"))
    .map(([id = "", name = ""]) => [name, id] as const);
  return { toml: new TextDecoder().decode(bytes), files: new Map(files) };
}
