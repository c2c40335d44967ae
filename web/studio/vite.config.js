// Builds the studio from build/web and from the npm package's dist/, both of which scripts/package makes first.
import { readdirSync, readFileSync } from "node:fs";
import { parse } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import { load } from "../dist/index.js";

const built = (path) => fileURLToPath(new URL(`../../build/${path}`, import.meta.url));

const tafoni = await load();
tafoni.close();
const scatterPresets = readdirSync(new URL("../../presets/scatter", import.meta.url)).map((name) => parse(name).name);

/** Gives the address of the WebAssembly. It is compressed here, since a plain file host would not do that. */
const packedWasm = {
  name: "packed-wasm",
  resolveId: (id) => (id === "virtual:packed-wasm" ? `\0${id}` : null),
  load(id) {
    if (id !== "\0virtual:packed-wasm") return null;
    const source = gzipSync(readFileSync(built("web/bin/studio.wasm")), { level: 9 });
    return `export default import.meta.ROLLUP_FILE_URL_${this.emitFile({ type: "asset", name: "studio.bin", source })}`;
  },
};

/** Emscripten's script names the uncompressed file, which would be copied too. */
const withoutPlainWasm = {
  name: "without-plain-wasm",
  enforce: "pre",
  transform: (code, id) =>
    id.endsWith("studio.js") ? code.replace(/new URL\("studio.wasm",import.meta.url\)/, "undefined") : null,
};

export default {
  base: "./",
  logLevel: "warn",
  // So that the gallery shows before the WebAssembly has loaded.
  define: { CATALOGUE: JSON.stringify(tafoni.generators), SCATTER_PRESETS: JSON.stringify(scatterPresets) },
  resolve: { alias: { "../tafoni.js": built("web/bin/studio.js") } },
  plugins: [packedWasm],
  worker: { format: "es", plugins: () => [withoutPlainWasm] },
  build: { outDir: built("packages/site"), emptyOutDir: true, modulePreload: false },
};
