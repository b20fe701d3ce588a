import { useEffect, useState } from "preact/hooks";
import { getServerInfo } from "../net/api";

/** The app's root as other people reach it. It is the page's own, unless the server knows a better one. */
export function usePublicAddress(): { url: string; lan: boolean } {
  const [address, setAddress] = useState({
    url: new URL(".", document.baseURI).href.slice(0, -1),
    lan: false,
  });
  useEffect(() => {
    getServerInfo().then(
      (server) => (server.lan || server.configured) && setAddress(server),
      () => {},
    );
  }, []);
  return address;
}
