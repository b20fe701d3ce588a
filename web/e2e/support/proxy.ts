import { once } from "node:events";
import { createServer, request } from "node:http";
import { connect } from "node:net";
import { pipeline } from "node:stream";

export const PREFIX = "/blocks/";

/** A reverse proxy that serves a server under the prefix, and nothing beside it. */
export async function proxyTo(url: string) {
  const { hostname: host, port } = new URL(url);
  const strip = (path: string) => path.slice(PREFIX.length - 1);
  const proxy = createServer((incoming, answer) => {
    const { url, method, headers } = incoming;
    if (!url.startsWith(PREFIX)) return answer.writeHead(404).end();
    const upstream = request({ host, port, method, headers, path: strip(url) }, (response) =>
      response.pipe(answer.writeHead(response.statusCode, response.headers)),
    );
    incoming.pipe(upstream).on("error", () => answer.destroy());
  });
  proxy.on("upgrade", ({ url, headers }, socket) => {
    if (!url.startsWith(PREFIX)) return socket.destroy();
    const upstream = connect(Number(port), host);
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    upstream.write(`GET ${strip(url)} HTTP/1.1\r\n${lines.join("")}\r\n`);
    pipeline(socket, upstream, socket, () => {});
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  return proxy.unref();
}
