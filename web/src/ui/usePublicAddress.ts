import { useEffect, useState } from "preact/hooks";
import { getServerInfo } from "../net/api";

/** The app's root as other people reach it. It is the page's own until the server says, or if it does not. */
export function usePublicAddress(): { url: string; lan: boolean } {
  const [address, setAddress] = useState({
    url: new URL(".", document.baseURI).href.slice(0, -1),
    lan: false,
  });
  useEffect(() => {
    getServerInfo().then(setAddress, () => {});
  }, []);
  return address;
}
