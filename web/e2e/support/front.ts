import { once } from "node:events";
import { connect, createServer } from "node:net";
import { pipeline } from "node:stream";

/**
 * Listens on a loopback port, and passes each connection on to the port that `upstream` gives at the time. A server
 * that is restarted behind it keeps its address, whereas a port that is let go can be taken by anybody.
 */
export async function openFront(upstream: () => number | undefined) {
  const front = createServer({ noDelay: true }, (client) => {
    const port = upstream();
    if (!port) return client.destroy();
    pipeline(client, connect({ host: "127.0.0.1", port, noDelay: true }), client, () => {});
  });
  await once(front.listen(0, "127.0.0.1"), "listening");
  return front;
}
