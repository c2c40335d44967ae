// Every worker of the studio. Its jobs make it a clerk, a maker or the stage.
import type { Request } from "../../../src/protocol.js";
import { server } from "../../../src/worker/server.js";
import { clerkJobs } from "./clerk.js";
import { makerJobs } from "./maker.js";
import { stageJobs } from "./stage.js";

const jobs = { ...clerkJobs, ...makerJobs, ...stageJobs };
export type StudioJobs = typeof jobs;

const serve = server(jobs, (reply, transfer) => {
  postMessage(reply, { transfer });
});
onmessage = ({ data }: MessageEvent<Request>) => void serve(data);
