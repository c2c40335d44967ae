// Converts options to the C API's settings, each a parameter's name with either text or numbers.
import { TafoniError } from "./error.js";

/** Text as on the command line, numbers, null for "auto", a group's parts, or a list's items. */
export type Setting = null | undefined | boolean | number | bigint | string | readonly Setting[] | Parts;
export interface Parts {
  readonly [name: string]: Setting;
}

export type RawSetting = [name: string, value: string | number[]];

function isList(value: Setting): value is readonly Setting[] {
  return Array.isArray(value);
}

function isParts(value: Setting): value is Parts {
  return typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

function fromList(name: string, items: readonly Setting[]): RawSetting[] {
  if (name.endsWith(".points") && items.length === 0) return [[name, ""]];
  // A list of groups is its length, and then each one's parts.
  if (items.every(isParts)) {
    return [[name, [items.length]], ...items.flatMap((item, index) => fromValue(`${name}.${index}`, item))];
  }
  if (items.every((item) => typeof item === "string")) return items.map((word) => [name, word]);
  const arePoints = items.every((item) => isList(item) && item.length === 2);
  const numbers = arePoints ? items.flatMap((item) => item as Setting[]) : items;
  if (numbers.every((item) => typeof item === "number")) return [[name, [...numbers]]];
  throw new TafoniError("bad-value", `${name}: give a list of numbers, of [x, z] points, of words, or of objects.`);
}

function fromValue(name: string, value: Setting): RawSetting[] {
  if (value === undefined) return [];
  if (value === null) return [[name, "auto"]];
  // Text keeps all 64 bits of a seed.
  if (typeof value !== "object") return [[name, String(value)]];
  if (isList(value)) return fromList(name, value);
  if (isParts(value)) return settingsOf(value, `${name}.`);
  throw new TafoniError("bad-value", `${name}: give text, a number, an array or a plain object.`);
}

/** Names may be in camel case: `seaLevel` is `sea-level`. */
export function settingsOf(parts: Parts, prefix = ""): RawSetting[] {
  return Object.entries(parts).flatMap(([name, value]) =>
    fromValue(prefix + name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`), value),
  );
}
