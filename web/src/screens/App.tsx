import { Toasts } from "../ui/Toasts";
import { parseCode } from "./code";
import { Home } from "./home/Home";
import { Failed } from "./room/Failed";
import { RoomPage } from "./room/RoomPage";
import { WatchPage } from "./room/WatchPage";
import { path } from "./router";

function page(at: string) {
  if (at === "") return <Home />;
  const code = parseCode(`/${at}`);
  if (code) return <RoomPage key={code} code={code} />;
  if (at.startsWith("w/")) return <WatchPage key={at} watchKey={at.slice(2)} />;
  return <Failed failure={{ code: "room_not_found", message: "" }} />;
}

export function App() {
  return (
    <>
      {page(path.value)}
      <Toasts />
    </>
  );
}
