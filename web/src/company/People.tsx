import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { account, server } from "../account/state";
import { say } from "../lang/say";
import { MAX_NAME_LENGTH } from "../screens/lengths";
import { isNewcomer } from "../screens/newcomer";
import { remembered } from "../screens/remembered";
import { CopyButton } from "../ui/CopyButton";
import { Mosaic } from "../ui/Mosaic";
import { Person } from "./Person";
import { hiding, presence, setHiding } from "./presence";
import { useFound } from "./useFound";

/** More than this many do not fit on the page at once. */
const MANY = 8;

/** A player, and the outlines of those to come. */
const AWAITED = `
  .ll...AA...tt.
  .ll...AA...tt.
  ..............
  llll.AAAA.tttt
  llll.AAAA.tttt`;

const wantsRated = remembered("rated-challenges", false);

interface SwitchProps {
  label: string;
  on: boolean;
  onChange(on: boolean): void;
}

function Switch({ label, on, onChange }: SwitchProps) {
  return (
    <label class="hint">
      <input type="checkbox" checked={on} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

function Alone() {
  const info = server.value;
  return (
    <div class="alone">
      <Mosaic cells={AWAITED} />
      <p class="hint">{say("company.firstHere")}</p>
      {info?.access === "open" && <CopyButton class="small" text={info.url} label={say("company.invite")} />}
    </div>
  );
}

/** Who is here. The children follow the list while it is short. */
export function People({ children }: { children: ComponentChildren }) {
  const [sought, setSought] = useState("");
  const people = useFound(sought);
  const { count = 0, playing = 0 } = presence.value ?? {};
  const searchable = count > MANY || !!sought;
  const offersRated =
    !isNewcomer.value && people.some(({ challengeable, program }) => challengeable && !program);

  return (
    <section class="people" aria-label={say("company.whoIsHere")}>
      <header>
        <h2>{say("company.whoIsHere")}</h2>
        {(count > 1 || people.length > 0) && <p class="live">{say("company.counts", { count, playing })}</p>}
      </header>
      {searchable && (
        <input
          type="search"
          aria-label={say("company.find")}
          placeholder={say("company.find")}
          maxLength={MAX_NAME_LENGTH}
          value={sought}
          onInput={(event) => setSought(event.currentTarget.value)}
        />
      )}
      <div class="scroller">
        {people.length > 0 ? (
          <ul class="roll" aria-label={say("company.people")}>
            {people.map((person) => (
              <Person key={person.id} person={person} rated={offersRated && wantsRated.value} />
            ))}
          </ul>
        ) : sought ? (
          <p class="hint">{say("company.nobodyFound")}</p>
        ) : (
          presence.value && <Alone />
        )}
        {!searchable && children}
      </div>
      {account.value && (
        <footer>
          <Switch label={say("company.hideMe")} on={hiding.value} onChange={setHiding} />
          {offersRated && (
            <Switch
              label={say("company.playRated")}
              on={wantsRated.value}
              onChange={(on) => {
                wantsRated.value = on;
              }}
            />
          )}
          {hiding.value && <p class="hint">{say("company.youAreHidden")}</p>}
        </footer>
      )}
    </section>
  );
}
