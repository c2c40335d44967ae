// These tests run in a fresh project that has installed the tarball. TAFONI_CHECKOUT names the checkout.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const checkout = process.env.TAFONI_CHECKOUT;
export const promises = join(checkout, "tests/promises");
export const site = join(checkout, "build/packages/site");
export const pictures = join(checkout, "build/dev/pictures");

export const newFolder = () => mkdtempSync("native-");

/** Runs this machine's command line in a folder. */
export function native(folder, ...words) {
  return execFileSync(join(checkout, "build/dev/bin/tafoni"), [...words, "--quiet"], { cwd: folder });
}

/** A new folder, which has the contents in "zip". */
export function unzipped(bytes) {
  const folder = newFolder();
  writeFileSync(join(folder, "download.zip"), bytes);
  execFileSync("/usr/bin/python3", ["-m", "zipfile", "-e", "download.zip", "zip"], { cwd: folder });
  return folder;
}

function tablesIn(path) {
  const tables = readFileSync(join(promises, path), "utf8").split(/^\[/m).slice(1);
  return Object.fromEntries(
    tables.map((table) => [
      table.split("]")[0].replaceAll('"', ""),
      Object.fromEntries([...table.matchAll(/^(\S+) = "(\w+)"/gm)].map((match) => match.slice(1))),
    ]),
  );
}

/** Those that read no map file, each with its inputs and the hashes that it must give. */
export function savedRecipes() {
  const appearances = tablesIn("appearance.txt");
  return readdirSync(promises)
    .filter((name) => name.startsWith("revision-"))
    .flatMap((revision) =>
      Object.entries(tablesIn(`${revision}/shape.txt`)).flatMap(([stem, shape]) => {
        const read = (name) => readFileSync(join(promises, revision, name), "utf8");
        const toml = read(`${stem}.toml`);
        const inputs = [...toml.matchAll(/^path = \[?"(.+?)"/gm)].map((match) => match[1]);
        if (inputs.some((name) => !name.endsWith(".csv"))) return [];
        const name = `${revision}/${stem}`;
        return {
          name,
          toml,
          files: Object.fromEntries(inputs.map((own) => [own, read(own)])),
          promised: { shape, appearance: appearances[name] },
        };
      }),
    );
}
