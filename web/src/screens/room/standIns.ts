import { lazyPage } from "../lazyPage";

export const Visit = lazyPage(async () => (await import("./deferred")).Visit);
export const WatchPage = lazyPage(async () => (await import("./deferred")).WatchPage);

/** So that play never waits for its code. */
export const preloadRoom = () => void Visit.preload();
