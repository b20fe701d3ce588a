import { useEffect, useState } from "preact/hooks";
import { getServerInfo } from "../net/api";

/** The app's root as other people reach it, with no trailing slash. Until the server says, it is this page's. */
export function usePublicRoot(): string {
  const [root, setRoot] = useState(new URL(".", document.baseURI).href.slice(0, -1));
  useEffect(() => {
    getServerInfo().then(
      ({ url }) => setRoot(url),
      () => {},
    );
  }, []);
  return root;
}
