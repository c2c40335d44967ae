import { execFileSync } from "node:child_process";

import { chromium } from "playwright-core";

/** The system's Chromium, by default with WebGL in software. */
export function launchChromium(args = ["--enable-unsafe-swiftshader", "--use-angle=swiftshader"]) {
  return chromium.launch({ executablePath: String(execFileSync("which", ["chromium"])).trim(), args });
}
