import type { InputHTMLAttributes } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Catalog, useCatalog } from "../../host/settings/catalog";
import { Option } from "../../host/tools/Option";
import type { Preset, Settings, TournamentFormat, TournamentTerms } from "../../net/wire";
import { MAX_TITLE_LENGTH } from "../../screens/lengths";
import { Pending } from "../../screens/Page";
import { presetOptions, presetSummary } from "../../screens/presets";
import { Dialog } from "../../ui/Dialog";
import { useSubmit } from "../../ui/useSubmit";
import { eliminates } from "../data/known";
import { formats } from "../wording";
import { type Draft, draftOf, fieldAtFault, requestOf } from "./draft";
import { RulesDialog, withPreset } from "./RulesDialog";
import "./terms.css";
import { say } from "../../lang/say";

interface Props {
  title: string;
  /** The label of the button that sends it. */
  action: string;
  terms: TournamentTerms;
  /** Where they differ from a room's. */
  settings: Partial<Settings>;
  onSubmit(request: ReturnType<typeof requestOf>): Promise<unknown>;
  onClose(): void;
}

type Typed = Exclude<keyof Draft, "format" | "third_place">;

function Form({ catalog, action, terms, onSubmit, ...props }: Props & { catalog: Catalog }) {
  const [settings, setSettings] = useState({ ...catalog.presets.versus, ...props.settings });
  const [draft, setDraft] = useState(draftOf(terms, settings.first_to));
  const [showsRules, setShowsRules] = useState(false);
  const { submit, busy, error, refusal, dismiss } = useSubmit(() => onSubmit(requestOf(draft, settings)));
  const faulty = fieldAtFault(error?.at?.field, draft);
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => form.current?.querySelector<HTMLElement>("input")?.focus(), []);
  useLayoutEffect(() => form.current?.querySelector<HTMLElement>("[aria-invalid=true]")?.focus(), [refusal]);

  const set = (changes: Partial<Draft>) => setDraft((before) => ({ ...before, ...changes }));
  const problemAt = (field: keyof Draft) => (faulty === field ? error?.at?.fault : undefined);
  const input = (
    field: Typed,
    label: string,
    hint: string,
    attributes: InputHTMLAttributes<HTMLInputElement>,
  ) => (
    <Option key={field} label={label} hint={hint} problem={problemAt(field)}>
      {(control) => (
        <input
          {...control}
          {...attributes}
          name={field}
          value={draft[field]}
          onInput={(event) => set({ [field]: event.currentTarget.value })}
        />
      )}
    </Option>
  );
  const number = (field: Typed, label: string, hint: string, placeholder?: string) =>
    input(field, label, hint, { type: "number", min: 1, required: !placeholder, placeholder });

  return (
    <>
      <form ref={form} class="stack terms" onSubmit={submit} onInput={dismiss}>
        <div class="setting-groups">
          <fieldset>
            <legend>{say("signup.theEvent")}</legend>
            {input("name", say("signup.name"), "", {
              required: true,
              maxLength: MAX_TITLE_LENGTH,
              dir: "auto",
            })}
            <Option
              label={say("signup.format")}
              hint={formats()[draft.format][1]}
              problem={problemAt("format")}
            >
              {(control) => (
                <select
                  {...control}
                  value={draft.format}
                  onChange={(event) => set({ format: event.currentTarget.value as TournamentFormat })}
                >
                  {Object.entries(formats()).map(([format, [name]]) => (
                    <option key={format} value={format}>
                      {name}
                    </option>
                  ))}
                </select>
              )}
            </Option>
            {draft.format === "single_elimination" && (
              <Option label={say("common.thirdPlaceMatch")} hint={say("signup.betweenLosersOfSemifinals")}>
                {(control) => (
                  <input
                    {...control}
                    type="checkbox"
                    checked={draft.third_place}
                    onChange={(event) => set({ third_place: event.currentTarget.checked })}
                  />
                )}
              </Option>
            )}
            {draft.format === "swiss" &&
              number("swiss_rounds", say("signup.swissRounds"), say("signup.upTo12Left"), say("signup.auto"))}
            {number(
              "size",
              say("signup.size"),
              say("signup.mostEntrants", { max: draft.format === "round_robin" ? 64 : 256 }),
            )}
            {input("starts_at", say("signup.startTime"), say("signup.optionalCheckInOpens"), {
              type: "datetime-local",
            })}
          </fieldset>
          <fieldset>
            <legend>{say("signup.theMatches")}</legend>
            <Option label={say("signup.rules")} hint={presetSummary(settings.preset)}>
              {(control) => (
                <select
                  {...control}
                  value={settings.preset}
                  onChange={(event) =>
                    setSettings(withPreset(settings, event.currentTarget.value as Preset, catalog))
                  }
                >
                  {presetOptions().map(([preset, name]) => (
                    <option key={preset} value={preset}>
                      {name}
                    </option>
                  ))}
                </select>
              )}
            </Option>
            {number("first_to", say("signup.firstTo"), say("signup.roundsThatWinMatch"))}
            {eliminates(draft) && [
              number("semifinal_first_to", say("signup.semifinalsFirstTo"), "", draft.first_to || "1"),
              number(
                "final_first_to",
                say("signup.finalFirstTo"),
                "",
                draft.semifinal_first_to || draft.first_to || "1",
              ),
            ]}
            {number("no_show_seconds", say("signup.noShowTime"), say("signup.inSecondsWhoKeeps"))}
          </fieldset>
        </div>
        <p class="error" role="alert">
          {!faulty && refusal}
        </p>
        <div class="row dialog-actions">
          <button type="button" onClick={() => setShowsRules(true)}>
            {say("signup.moreRules")}
          </button>
          <button type="submit" class="primary" disabled={busy}>
            {action}
          </button>
        </div>
      </form>
      {showsRules && (
        <RulesDialog
          catalog={catalog}
          settings={settings}
          onChange={setSettings}
          onClose={() => setShowsRules(false)}
        />
      )}
    </>
  );
}

/** All that an organiser chooses, for a new tournament and for one that has yet to start. */
export function TermsDialog(props: Props) {
  const catalog = useCatalog();
  return (
    <Dialog title={props.title} wide onClose={props.onClose}>
      {!catalog || catalog instanceof Error ? (
        <Pending error={catalog} />
      ) : (
        <Form {...props} catalog={catalog} />
      )}
    </Dialog>
  );
}
