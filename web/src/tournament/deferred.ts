// The tournaments' code, which is left out of the first load.

export { TournamentPage } from "./TournamentPage";
export { NewTournament } from "./terms/NewTournament";
