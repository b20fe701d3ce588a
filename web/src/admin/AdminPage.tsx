import { useEffect, useState } from "preact/hooks";
import { account } from "../account/state";
import { say } from "../lang/say";
import type { HeldRunList, ReportList } from "../net/wire";
import { Page } from "../screens/Page";
import { Refusal } from "../ui/Refusal";
import { useSubmit } from "../ui/useSubmit";
import { Bans } from "./Bans";
import { operatorToken, read, revision, useList } from "./desk";
import { Invites } from "./Invites";
import { Log } from "./Log";
import { PlayerDialog, subject } from "./PlayerDialog";
import { Players } from "./Players";
import { HeldRuns, Reports } from "./Reports";
import { Rooms } from "./Rooms";
import "./admin.css";

const REFRESH_MS = 5000;
const TABS = ["reports", "runs", "players", "rooms", "invites", "bans", "log"] as const;

function Unlock() {
  const [token, setToken] = useState("");
  const { submit, busy, refusal } = useSubmit(async () => {
    await read("invites", token.trim());
    operatorToken.value = token.trim();
  });
  return (
    <form class="panel stack unlock" onSubmit={submit}>
      <p class="dim">{say("admin.forModerators")}</p>
      <label class="field">
        <span class="eyebrow">{say("admin.adminToken")}</span>
        <input
          type="password"
          required
          autocomplete="off"
          value={token}
          onInput={(event) => setToken(event.currentTarget.value)}
        />
      </label>
      <Refusal text={refusal} />
      <button type="submit" class="primary" disabled={busy}>
        {say("admin.unlock")}
      </button>
    </form>
  );
}

function Desk() {
  const [tab, setTab] = useState<(typeof TABS)[number]>("reports");
  const reports = useList<ReportList>("reports");
  const runs = useList<HeldRunList>("held-runs");
  // Asking on with a token that is wrong would use up this address's guesses.
  const refused = (reports.error as { code?: string } | undefined)?.code === "wrong_key";
  useEffect(() => {
    if (refused) return;
    const timer = setInterval(() => document.hidden || revision.value++, REFRESH_MS);
    return () => clearInterval(timer);
  }, [refused]);
  const waiting: Record<string, number | undefined> = {
    reports: reports.value?.reports.length,
    runs: runs.value?.runs.length,
  };
  return (
    <>
      <nav class="row tabs-of-admin" aria-label={say("admin.title")}>
        {TABS.map((name) => (
          <button
            key={name}
            type="button"
            class="quiet"
            aria-pressed={name === tab}
            onClick={() => setTab(name)}
          >
            {say(`admin.tab.${name}`)}
            {!!waiting[name] && <span class="tag">{waiting[name]}</span>}
          </button>
        ))}
      </nav>
      {tab === "reports" && <Reports answer={reports} />}
      {tab === "runs" && <HeldRuns answer={runs} />}
      {tab === "players" && <Players />}
      {tab === "rooms" && <Rooms />}
      {tab === "invites" && <Invites />}
      {tab === "bans" && <Bans />}
      {tab === "log" && <Log />}
      {subject.value && <PlayerDialog key={subject.value.id} person={subject.value} />}
    </>
  );
}

export function AdminPage() {
  const token = operatorToken.value;
  const lock = () => {
    operatorToken.value = undefined;
  };
  return (
    <Page title={say("admin.title")}>
      <div class="row admin-head">
        <h1>{say("admin.title")}</h1>
        {token && (
          <button type="button" class="small" onClick={lock}>
            {say("admin.forgetToken")}
          </button>
        )}
      </div>
      {token || account.value?.moderator ? <Desk key={token} /> : <Unlock />}
      {!token && account.value?.moderator && (
        <details>
          <summary class="hint">{say("admin.actAsOperator")}</summary>
          <Unlock />
        </details>
      )}
    </Page>
  );
}
