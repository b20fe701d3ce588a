// What is left out of the first load. It shares one chunk: each further one would split the code that it has in
// common with the rest into more files, which compress worse.

export { RoomDialog } from "../host/settings/RoomDialog";
export { MemberDialog } from "../host/tools/MemberDialog";
export { RefereeDialog } from "../host/tools/RefereeDialog";
export { MatchFigures } from "../match/MatchFigures";
export { MatchPage } from "../match/MatchPage";
export { Leaderboards } from "../profile/Leaderboards";
export { ProfilePage } from "../profile/ProfilePage";
export { RunRank } from "../profile/RunRank";
export { SearchPage } from "../quick/SearchPage";
export { FilePage } from "../replay/FilePage";
export { ReplayPage } from "../replay/ReplayPage";
export { CreateDialog } from "./home/CreateDialog";
