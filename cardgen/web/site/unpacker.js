// @ts-check
// A worker that unpacks the engine's archives, on another core while Python starts.

// @ts-ignore
import { XzReadableStream } from "xz-decompress";

self.onmessage = async ({ data: packed }) => {
  try {
    const bytes = await new Response(new XzReadableStream(new Response(packed).body)).arrayBuffer();
    postMessage({ bytes }, { transfer: [bytes] });
  } catch (error) {
    postMessage({ failed: `${error}` });
  }
};
postMessage("ready");
