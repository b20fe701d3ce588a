// What is left out of the first load, but for the settings and tournaments. It shares one chunk, so that a room
// fetches it once.

export { RoomDialog } from "../host/settings/RoomDialog";
export { MemberDialog } from "../host/tools/MemberDialog";
export { RefereeDialog } from "../host/tools/RefereeDialog";
export { MatchFigures } from "../match/MatchFigures";
export { MatchPage } from "../match/MatchPage";
export { OwnFinesse } from "../match/OwnFinesse";
export { PracticePage } from "../practice/PracticePage";
export { Leaderboards } from "../profile/Leaderboards";
export { ProfilePage } from "../profile/ProfilePage";
export { RunRank } from "../profile/RunRank";
export { SearchPage } from "../quick/SearchPage";
export { FilePage } from "../replay/FilePage";
export { ReplayPage } from "../replay/ReplayPage";
export { LiveSplit } from "../splits/LiveSplit";
export { Splits } from "../splits/Splits";
export { CreateDialog } from "./home/CreateDialog";
