// Times the package, warm and on one thread, against this machine's command line and against fastnoise-lite.
// scripts/bench web runs it, with that command line's path.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";

import FastNoiseLite from "fastnoise-lite";

import { load } from "../dist/index.js";

const tafoni = await load({ workers: 1 });
const rounds = 4;
// Among mountains.
const origin = [-116_992, -218_368];

/** The least seconds of each, which take turns. The first round warms them up. */
async function bestOf(...works) {
  const best = works.map(() => Infinity);
  for (let round = 0; round < rounds; ++round) {
    for (const [index, work] of works.entries()) {
      const start = performance.now();
      await work();
      best[index] = Math.min(best[index], (performance.now() - start) / 1000);
    }
  }
  return best;
}

const onTheWeb = (parameters) => async () => (await tafoni.terrain({ origin, ...parameters })).layer("height");

function natively({ samples, spacing }) {
  // In memory, so that the disk is not timed.
  const folder = mkdtempSync("/dev/shm/tafoni-");
  execFileSync(process.argv[2], [
    "terrain",
    `--samples=${samples}`,
    `--spacing=${spacing}`,
    `--origin=${origin}`,
    "--threads=1",
    "--quiet",
    "-o",
    `${folder}/a.r32`,
  ]);
  rmSync(folder, { recursive: true });
}

function fastNoise(side) {
  const noise = new FastNoiseLite(1);
  noise.SetFractalType(FastNoiseLite.FractalType.FBm);
  noise.SetFractalOctaves(12);
  const heights = new Float32Array(side * side);
  for (let z = 0; z < side; ++z) for (let x = 0; x < side; ++x) heights[z * side + x] = noise.GetNoise(x, z);
  return heights;
}

console.log("| Work | Web, s | Peer | Peer, s | Web over peer |\n|---|---|---|---|---|");
function print(work, peer, [own, other]) {
  console.log(`| ${work} | ${own.toFixed(3)} | ${peer} | ${other.toFixed(3)} | ${(own / other).toPrecision(3)} |`);
}
for (const spacing of [1, 32, 512]) {
  const job = { samples: 4097, spacing };
  print(`\`eroded\`, 4097² at ${spacing} m`, "Native", await bestOf(onTheWeb(job), () => natively(job)));
}
print(
  "`fractal`, 2049²",
  "fastnoise-lite, 12 octaves",
  await bestOf(onTheWeb({ method: "fractal", samples: 2049 }), () => fastNoise(2049)),
);
