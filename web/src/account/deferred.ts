// The ways into a server, which are left out of the first load.
export { Gate } from "./Gate";
export { JoinPage } from "./JoinPage";
