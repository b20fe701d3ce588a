// What most visitors never open, and so is left out of the first load.
export { RoomDialog } from "./settings/RoomDialog";
export { MemberDialog } from "./tools/MemberDialog";
export { RefereeDialog } from "./tools/RefereeDialog";
