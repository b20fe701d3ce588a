import { useState } from "preact/hooks";
import { say } from "../../lang/say";
import type { Seeding } from "../../net/wire";
import { MAX_NAME_LENGTH } from "../../screens/lengths";
import { Icon, IconButton } from "../../ui/Icon";
import { useSubmit } from "../../ui/useSubmit";
import type { Holder } from "../data/holder";
import type { Here } from "../here";
import { EntrantDialog } from "../organiser/EntrantDialog";
import { reseed } from "../organiser/reseed";
import { statuses } from "../wording";
import { PasteDialog } from "./PasteDialog";

function AddForm({ organiser, onPaste }: { organiser: Holder; onPaste(): void }) {
  const [name, setName] = useState("");
  const { submit, refusal } = useSubmit(async () => {
    await organiser.send("/list", { entrants: [{ name }] });
    // The next name may be half typed by now.
    setName((typed) => (typed === name ? "" : typed));
  });
  return (
    <form class="field" onSubmit={submit}>
      <div class="row">
        <input
          required
          class="grow"
          aria-label={say("signup.nameToAdd")}
          placeholder={say("signup.addAName")}
          maxLength={MAX_NAME_LENGTH}
          dir="auto"
          value={name}
          onInput={(event) => setName(event.currentTarget.value)}
        />
        <button type="submit">{say("signup.add")}</button>
        <button type="button" onClick={onPaste}>
          {say("signup.pasteAList")}
        </button>
      </div>
      <p class={refusal ? "error" : "hint"} aria-live="polite">
        {refusal ?? say("signup.playerClaimsListedName")}
      </p>
    </form>
  );
}

/** The entrants by seed, and for the organiser the ways to change them. */
export function EntrantList(here: Here) {
  const { t, me, organiser } = here;
  const [pasting, setPasting] = useState(false);
  const [managed, setManaged] = useState<string>();
  const subject = t.entrantById.get(managed);
  const seed = (by: Seeding["by"]) => organiser?.attempt("/seeding", { by });
  return (
    <section class="panel stack entrants">
      <header class="row">
        <h2 class="grow">{say("signup.entrants")}</h2>
        <p class="hint">{say("common.partOfTotal", { part: t.entrants.length, total: t.size })}</p>
      </header>
      {organiser && <AddForm organiser={organiser} onPaste={() => setPasting(true)} />}
      {organiser && t.entrants.length > 1 && (
        <div class="row">
          <button type="button" class="small" onClick={() => seed("rating")}>
            {say("signup.seedByRating")}
          </button>
          <button type="button" class="small" onClick={() => seed("random")}>
            {say("signup.seedAtRandom")}
          </button>
        </div>
      )}
      {t.entrants.length === 0 && <p class="vacancy">{say("signup.nobodyHasSignedUp")}</p>}
      <ol aria-label={say("signup.entrants")}>
        {t.entrants.map(({ id, name, status, unclaimed }, i) => (
          <li key={id} aria-current={id === me?.id}>
            <b>{i + 1}</b>
            <div class="grow">
              <bdi>{name}</bdi>
              <small data-status={status}>
                {status === "checked_in" && <Icon name="check" />} {statuses()[status]}
                {unclaimed && ` · ${say("signup.unclaimed")}`}
              </small>
            </div>
            {organiser && (
              <>
                <span class="nudge" data-by="-1">
                  <IconButton
                    icon="onward"
                    label={say("signup.moveNameUp", { name })}
                    onClick={() => reseed(t, organiser, id, i)}
                  />
                </span>
                <span class="nudge" data-by="1">
                  <IconButton
                    icon="onward"
                    label={say("signup.moveNameDown", { name })}
                    onClick={() => reseed(t, organiser, id, i + 2)}
                  />
                </span>
                <IconButton
                  icon="more"
                  label={say("common.manageName", { name })}
                  onClick={() => setManaged(id)}
                />
              </>
            )}
          </li>
        ))}
      </ol>
      {organiser && pasting && (
        <PasteDialog {...here} organiser={organiser} onClose={() => setPasting(false)} />
      )}
      {organiser && subject && (
        <EntrantDialog
          {...here}
          organiser={organiser}
          subject={subject}
          onClose={() => setManaged(undefined)}
        />
      )}
    </section>
  );
}
