import type { Request } from "../protocol.js";
import { jobs } from "./jobs.js";
import { server } from "./server.js";

const serve = server(jobs, (reply, transfer) => {
  postMessage(reply, { transfer });
});
onmessage = ({ data }: MessageEvent<Request>) => void serve(data);
