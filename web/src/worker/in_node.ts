import { parentPort } from "node:worker_threads";

import type { Request } from "../protocol.js";
import { jobs } from "./jobs.js";
import { server } from "./server.js";

const serve = server(jobs, (reply, transfer) => {
  parentPort?.postMessage(reply, transfer);
});
parentPort?.on("message", (request: Request) => void serve(request));
