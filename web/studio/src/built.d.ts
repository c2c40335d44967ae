// What vite.config.js provides.

declare const CATALOGUE: Record<string, import("../../src/data.js").GeneratorInfo>;
declare const SCATTER_PRESETS: string[];

declare module "virtual:packed-wasm" {
  const address: string;
  export default address;
}
