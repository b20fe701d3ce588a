import { useEffect } from "preact/hooks";
import { outside } from "../account/state";
import { Company } from "../company/Company";
import type { Activity } from "../net/wire";
import { Toasts } from "../ui/Toasts";
import { parseCode } from "./code";
import { Home } from "./home/Home";
import { lazyPage } from "./lazyPage";
import { Failed } from "./room/Failed";
import { RoomPage } from "./room/RoomPage";
import { preloadRoom, WatchPage } from "./room/standIns";
import { path } from "./router";

const SearchPage = lazyPage(async () => (await import("./deferred")).SearchPage);
const ProfilePage = lazyPage(async () => (await import("./deferred")).ProfilePage);
const Leaderboards = lazyPage(async () => (await import("./deferred")).Leaderboards);
const MatchPage = lazyPage(async () => (await import("./deferred")).MatchPage);
const ReplayPage = lazyPage(async () => (await import("./deferred")).ReplayPage);
const PracticePage = lazyPage(async () => (await import("./deferred")).PracticePage);
const FilePage = lazyPage(async () => (await import("./deferred")).FilePage);
const Gate = lazyPage(async () => (await import("../account/deferred")).Gate);
const JoinPage = lazyPage(async () => (await import("../account/deferred")).JoinPage);
const LessonPage = lazyPage(async () => (await import("../lesson/LessonPage")).LessonPage);
const AdminPage = lazyPage(async () => (await import("../admin/AdminPage")).AdminPage);
const TournamentPage = lazyPage(async () => (await import("../tournament/deferred")).TournamentPage);

function page(at: string) {
  const [section, id] = at.split("/");
  if (at.startsWith("w/")) return <WatchPage key={at} watchKey={at.slice(2)} />;
  if (at === "join") return <JoinPage />;
  if (at === "admin") return <AdminPage />;
  if (outside.value) return <Gate />;
  if (at === "") return <Home />;
  if (at === "learn") return <LessonPage />;
  if (at === "quick") return <SearchPage />;
  if (at === "practice") return <PracticePage />;
  if (at === "leaderboards") return <Leaderboards />;
  if (at === "me" || section === "p") return <ProfilePage key={at} id={id} />;
  if (section === "m" && id) return <MatchPage key={at} id={id} />;
  if (section === "t" && id) return <TournamentPage key={at} id={id} />;
  if (section === "replay") return id ? <ReplayPage key={at} round={id} /> : <FilePage />;
  const code = parseCode(`/${at}`);
  if (code) return <RoomPage key={code} code={code} />;
  return <Failed failure={{ code: "room_not_found", message: "" }} />;
}

/** The pages on which the player counts as here and can be challenged, by their first segment. None has a round on it. */
const ACTIVITIES = new Map<string | undefined, Activity>([
  ["", "home"],
  ["me", "home"],
  ["p", "home"],
  ["m", "home"],
  ["leaderboards", "home"],
  ["admin", "home"],
  ["quick", "searching"],
  ["practice", "practice"],
  ["replay", "watching"],
]);

/** The room's code is fetched at the first of these, which comes well before play. A page that is only opened stays small. */
const SIGNS_OF_LIFE = ["pointermove", "pointerdown", "keydown"];

export function App() {
  useEffect(() => {
    for (const event of SIGNS_OF_LIFE) addEventListener(event, preloadRoom, { once: true, passive: true });
  }, []);
  const doing = !outside.value && ACTIVITIES.get(path.value.split("/")[0]);
  return (
    <>
      {page(path.value)}
      {doing && <Company doing={doing} />}
      <Toasts />
    </>
  );
}
