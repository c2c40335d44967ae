import type { Request } from "../protocol.js";
import { server } from "./server.js";

const serve = server((reply, transfer) => { postMessage(reply, { transfer }); });
onmessage = ({ data }: MessageEvent<Request>) => void serve(data);
