import { useRef, useState } from "preact/hooks";
import type { Session } from "../../net/session";
import { capitalize } from "../../screens/format";
import { Choice } from "../../ui/Choice";
import { Dialog } from "../../ui/Dialog";
import { useRefusals } from "../refusal";
import { Access } from "./Access";
import { useCatalog } from "./catalog";
import { type FormProps, MatchForm, RulesForm } from "./Form";
import { People } from "./People";
import { SavedSets } from "./SavedSets";
import "./settings.css";

const FORMS = { match: MatchForm, rules: RulesForm, saved: SavedSets };
const PAGES = [
  ["match", "Match"],
  ["rules", "Rules"],
  ["access", "Access"],
  ["people", "People"],
  ["saved", "Saved"],
] as const;

interface Props {
  session: Session;
  code?: string;
  onClose(): void;
}

/** Each change goes to the server at once, and the form shows what the room then says. */
export function RoomDialog({ session, code, onClose }: Props) {
  const catalog = useCatalog();
  const [chosen, setChosen] = useState<(typeof PAGES)[number][0]>("match");
  const [refusal, setRefusal] = useState<FormProps["refusal"]>();
  const lastSource = useRef("");
  useRefusals(session, ({ code, message }) => {
    if (code === "bad_settings")
      setRefusal({ source: lastSource.current, message: `${capitalize(message)}.` });
  });

  const room = session.room.value;
  if (!room) return null;
  const host = session.you.value?.host;
  const pages = PAGES.filter(([page]) => host || page in FORMS);
  const page = pages.some(([page]) => page === chosen) ? chosen : "match";
  const editable = host && room.phase === "lobby";

  const onChange: FormProps["onChange"] = (source, settings) => {
    lastSource.current = source;
    setRefusal(undefined);
    session.send({ type: "configure", settings });
  };

  function content() {
    if (!room) return null;
    if (page === "access") return <Access session={session} room={room} />;
    if (page === "people") return <People session={session} room={room} />;
    if (!catalog) return <p class="dim">Loading…</p>;
    if (catalog instanceof Error) return <p class="error">{catalog.message}</p>;
    const Form = FORMS[page];
    return (
      <>
        {!editable && (
          <p class="hint">
            {host ? "Settings can change between matches." : "Only the host can change these."}
          </p>
        )}
        <Form
          catalog={catalog}
          settings={room.settings}
          refusal={refusal}
          onChange={editable ? onChange : undefined}
        />
      </>
    );
  }

  return (
    <Dialog title={code ? `Room settings · ${code}` : "Room settings"} wide onClose={onClose}>
      <div class="stack room-settings">
        <Choice label="Page" options={pages} value={page} onChange={setChosen} />
        {content()}
      </div>
    </Dialog>
  );
}
