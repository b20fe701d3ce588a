import { useEffect, useState } from "preact/hooks";
import { say } from "../lang/say";
import type { DossierList } from "../net/wire";
import { useList } from "./desk";
import { Standing, Who } from "./PlayerDialog";
import { Case, List, TextField } from "./parts";

const MAX_QUERY = 200;
const TYPING_MS = 250;

export function Players() {
  const [typed, setTyped] = useState("");
  const [query, setQuery] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => setQuery(typed), TYPING_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  const answer = useList<DossierList>(`players?q=${encodeURIComponent(query)}`);
  return (
    <>
      <TextField label={say("admin.findPlayer")} maxLength={MAX_QUERY} value={typed} onInput={setTyped} />
      <List answer={answer} items={({ players }) => players} empty={say("admin.nobodyFound")}>
        {(player) => (
          <Case key={player.id}>
            <p class="row">
              <Who person={player} />
              <Standing player={player} />
            </p>
          </Case>
        )}
      </List>
      {answer.value?.more && <p class="hint">{say("admin.moreMatch")}</p>}
    </>
  );
}
