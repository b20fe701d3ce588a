import { useEffect, useState } from "preact/hooks";
import { getServerInfo } from "../net/api";

/** The app's root as other people reach it. The page's own serves until the server names a better one. */
export function usePublicRoot(): { url: string; lan: boolean } {
  const [root, setRoot] = useState({ url: new URL(".", document.baseURI).href.slice(0, -1), lan: false });
  useEffect(() => {
    getServerInfo().then(setRoot, () => {});
  }, []);
  return root;
}
