import { useState } from "preact/hooks";
import { say } from "../../lang/say";
import { Icon } from "../../ui/Icon";
import { lazy } from "../../ui/lazy";
import { follow } from "../router";
import { keptTournaments } from "../tournaments";

const NewTournament = lazy(async () => (await import("../../tournament/deferred")).NewTournament);

const MAX_SHOWN = 4;

/** The way to a new tournament, and back to those that the browser has a key for. */
export function Tournaments() {
  const [creating, setCreating] = useState(false);
  const kept = keptTournaments.value.filter(({ name }) => name).slice(0, MAX_SHOWN);
  return (
    <section class="home-tournaments" aria-label={say("home.tournaments")}>
      <button type="button" onClick={() => setCreating(true)}>
        <Icon name="trophy" />
        {say("common.runATournament")}
      </button>
      {kept.map(({ id, name }) => (
        <a key={id} class="button quiet" href={`t/${id}`} onClick={follow}>
          <bdi class="clip">{name}</bdi>
        </a>
      ))}
      {creating && <NewTournament onClose={() => setCreating(false)} />}
    </section>
  );
}
