// The pages that are left out of the first load. They share one chunk: each further one would split the code
// that they have in common with the rest into more files.
export { MatchPage } from "../match/MatchPage";
export { Leaderboards } from "../profile/Leaderboards";
export { ProfilePage } from "../profile/ProfilePage";
export { SearchPage } from "../quick/SearchPage";
export { FilePage } from "../replay/FilePage";
export { ReplayPage } from "../replay/ReplayPage";
