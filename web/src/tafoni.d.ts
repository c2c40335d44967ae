// The module that Emscripten makes of the C API, as far as this package uses it.

export type CFunction = (...values: (number | bigint)[]) => number;

export interface Emscripten extends Record<`_${string}`, CFunction> {
  /** It is replaced whenever the memory grows. */
  HEAPU8: Uint8Array<ArrayBuffer>;
  addFunction(callback: (...values: number[]) => void, signature: string): number;
  FS: {
    chdir(path: string): void;
    isDir(mode: number): boolean;
    mkdirTree(path: string): void;
    readdir(path: string): string[];
    readFile(path: string): Uint8Array;
    rmdir(path: string): void;
    stat(path: string): { mode: number };
    unlink(path: string): void;
    writeFile(path: string, bytes: Uint8Array): void;
  };
}

export default function start(options: {
  instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): void;
}): Promise<Emscripten>;
