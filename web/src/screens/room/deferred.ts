// All that is played or watched with. The first screen does not wait for it, and fetches it once it is shown.
export { Visit } from "./Visit";
export { WatchPage } from "./WatchPage";
