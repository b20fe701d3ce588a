// Gives the compiler the keys, which it can read only from files that are named.
interface Areas {
  account: typeof import("./en/account.json");
  admin: typeof import("./en/admin.json");
  coach: typeof import("./en/coach.json");
  common: typeof import("./en/common.json");
  company: typeof import("./en/company.json");
  conduct: typeof import("./en/conduct.json");
  errors: typeof import("./en/errors.json");
  files: typeof import("./en/files.json");
  game: typeof import("./en/game.json");
  home: typeof import("./en/home.json");
  host: typeof import("./en/host.json");
  input: typeof import("./en/input.json");
  lesson: typeof import("./en/lesson.json");
  lobby: typeof import("./en/lobby.json");
  match: typeof import("./en/match.json");
  organiser: typeof import("./en/organiser.json");
  practice: typeof import("./en/practice.json");
  profile: typeof import("./en/profile.json");
  quick: typeof import("./en/quick.json");
  replay: typeof import("./en/replay.json");
  room: typeof import("./en/room.json");
  rules: typeof import("./en/rules.json");
  settings: typeof import("./en/settings.json");
  signup: typeof import("./en/signup.json");
  stage: typeof import("./en/stage.json");
  tournament: typeof import("./en/tournament.json");
}

export type Key = { [Area in keyof Areas]: `${Area}.${keyof Areas[Area] & string}` }[keyof Areas];
