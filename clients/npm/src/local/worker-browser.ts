import { serve } from "./instance.js";
import type { Order } from "./protocol.js";

const obey = serve((outcome) => postMessage(outcome));
addEventListener("message", ({ data }: MessageEvent<Order>) => obey(data));
