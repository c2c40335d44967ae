import type { Workshop } from "./workshop.js";
import type { World } from "./world.js";
export function estimatedBytes(world: World, target: string, workshop?: Workshop): number | undefined { return 1e6; }
