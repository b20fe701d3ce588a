import { useEffect } from "preact/hooks";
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
const TournamentPage = lazyPage(async () => (await import("../tournament/deferred")).TournamentPage);

function page(at: string) {
  const [section, id] = at.split("/");
  if (at === "") return <Home />;
  if (at === "quick") return <SearchPage />;
  if (at === "practice") return <PracticePage />;
  if (at === "leaderboards") return <Leaderboards />;
  if (at === "me" || section === "p") return <ProfilePage key={at} id={id} />;
  if (section === "m" && id) return <MatchPage key={at} id={id} />;
  if (section === "t" && id) return <TournamentPage key={at} id={id} />;
  if (section === "replay") return id ? <ReplayPage key={at} round={id} /> : <FilePage />;
  const code = parseCode(`/${at}`);
  if (code) return <RoomPage key={code} code={code} />;
  if (at.startsWith("w/")) return <WatchPage key={at} watchKey={at.slice(2)} />;
  return <Failed failure={{ code: "room_not_found", message: "" }} />;
}

export function App() {
  useEffect(preloadRoom, []);
  return (
    <>
      {page(path.value)}
      <Toasts />
    </>
  );
}
