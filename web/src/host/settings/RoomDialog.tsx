import { useRef, useState } from "preact/hooks";
import type { Session } from "../../net/session";
import { Choice } from "../../ui/Choice";
import { Dialog } from "../../ui/Dialog";
import { useRefusals } from "../refusal";
import { Access } from "./Access";
import { useCatalog } from "./catalog";
import { type FormProps, MatchForm, RulesForm } from "./Form";
import { People } from "./People";
import { SavedSets } from "./SavedSets";
import "./settings.css";
import { say } from "../../lang/say";

const FORMS = { match: MatchForm, rules: RulesForm, saved: SavedSets };
const allPages = () =>
  [
    ["match", say("rules.match")],
    ["rules", say("rules.rules")],
    ["access", say("rules.access")],
    ["people", say("rules.people")],
    ["saved", say("rules.saved")],
  ] as const;

interface Props {
  session: Session;
  code?: string;
  onClose(): void;
}

/** Each change goes to the server at once, and the form shows what the room then says. */
export function RoomDialog({ session, code, onClose }: Props) {
  const catalog = useCatalog();
  const [chosen, setChosen] = useState<ReturnType<typeof allPages>[number][0]>("match");
  const [refusal, setRefusal] = useState<FormProps["refusal"]>();
  const lastSource = useRef("");
  useRefusals(session, ({ code, at, message }) => {
    const source = lastSource.current;
    if (code === "bad_settings") setRefusal({ source, message: at?.field === source ? at.fault : message });
  });

  const room = session.room.value;
  if (!room) return null;
  const host = session.you.value?.host;
  const pages = allPages().filter(([page]) => host || page in FORMS);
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
    if (!catalog) return <p class="dim">{say("common.loading")}</p>;
    if (catalog instanceof Error) return <p class="error">{catalog.message}</p>;
    const Form = FORMS[page];
    return (
      <>
        {!editable && (
          <p class="hint">{host ? say("rules.settingsCanChangeBetween") : say("rules.onlyHostCanChange")}</p>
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
    <Dialog
      title={code ? say("rules.roomSettingsCode", { code }) : say("common.roomSettings")}
      wide
      onClose={onClose}
    >
      <div class="stack room-settings">
        <Choice label={say("rules.page")} options={pages} value={page} onChange={setChosen} />
        {content()}
      </div>
    </Dialog>
  );
}
