// Names and messages as the studio shows them.
import type { World } from "../world.js";

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** "rock.pit-size" becomes "Rock pit size". Only what follows an item's number is named. */
export function titleOf(path: string): string {
  return capitalised(path.replace(/^.*\.\d+\./, "").replace(/[.-]/g, " "));
}

/** The library speaks of the command line's flags, and counts landmarks from 0. */
export function forStudio(message: string, world?: World): string {
  const pathOf = (flag: string) => world?.recipe.parameters.find((own) => own.flag === flag)?.path ?? flag;
  return message
    .replaceAll("inputs/", "")
    .replace(/--no-([a-z-]+)/g, "--$1 off")
    .replace(/--([a-z][a-z-]*)/g, (_, flag: string) => `“${titleOf(pathOf(flag))}”`)
    .replace(
      /\blandmarks\.(\d+)\.?/g,
      (all, index: string) => `Landmark ${Number(index) + 1}${all.endsWith(".") ? " " : ""}`,
    );
}

export function lengthText(metres: number): string {
  const [number, unit] = metres < 1000 ? [metres, "m"] : [metres / 1000, "km"];
  return `${Number(number.toPrecision(3))} ${unit}`;
}

export function bytesText(bytes: number): string {
  const [number, unit] = bytes < 1e6 ? [bytes / 1e3, "kB"] : bytes < 1e9 ? [bytes / 1e6, "MB"] : [bytes / 1e9, "GB"];
  return `${Number(number.toPrecision(2))} ${unit}`;
}

export function fileStem(world: World): string {
  return `${world.generator}-${world
    .text("seed")
    .replace(/[^\p{L}\p{N}]+/gu, "-")
    .slice(0, 40)}`;
}
