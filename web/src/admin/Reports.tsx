import { dateOf, fixed, grouped } from "../lang/intl";
import { rich, say } from "../lang/say";
import type { HeldRunList, ReportList } from "../net/wire";
import { duration } from "../screens/format";
import { Icon } from "../ui/Icon";
import type { Answer } from "../ui/useAnswer";
import { act, remove } from "./desk";
import { Who } from "./PlayerDialog";
import { Case, List } from "./parts";
import "../conduct/conduct.css";

function Replay({ round }: { round: string }) {
  return (
    <a class="button small" href={`replay/${round}`} target="_blank" rel="noreferrer">
      <Icon name="film" />
      {say("common.watchTheReplay")}
    </a>
  );
}

export function Reports({ answer }: { answer: Answer<ReportList> }) {
  return (
    <List answer={answer} items={({ reports }) => reports} empty={say("admin.noReports")}>
      {({ id, kind, made_at, reporter, player, comment, round, chat }) => (
        <Case
          key={id}
          tools={
            <>
              {round && <Replay round={round} />}
              <button type="button" class="small" onClick={() => remove(`reports/${id}`)}>
                {say("admin.closeReport")}
              </button>
            </>
          }
        >
          <p>
            {rich(`admin.reported.${kind}`, {
              reporter: <Who person={reporter} />,
              player: <Who person={player} />,
            })}
          </p>
          <p class="hint">{dateOf(made_at)}</p>
          {comment && <q dir="auto">{comment}</q>}
          {chat && (
            <blockquote class="quoted">
              {chat.map(({ n, name, text }, i) => (
                <p key={n} class={i < chat.length - 1 ? "hint" : undefined}>
                  <bdi class="dim">{name}</bdi> <bdi>{text}</bdi>
                </p>
              ))}
            </blockquote>
          )}
        </Case>
      )}
    </List>
  );
}

export function HeldRuns({ answer }: { answer: Answer<HeldRunList> }) {
  return (
    <List answer={answer} items={({ runs }) => runs} empty={say("admin.noHeldRuns")}>
      {(run) => (
        <Case
          key={run.round}
          tools={
            <>
              <Replay round={run.round} />
              <button type="button" class="small" onClick={() => act(`held-runs/${run.round}/accept`)}>
                {say("admin.accept")}
              </button>
              <button type="button" class="small danger" onClick={() => act(`held-runs/${run.round}/reject`)}>
                {say("admin.reject")}
              </button>
            </>
          }
        >
          <p class="row">
            <Who person={run} />
            <span class="tag">{say(`profile.board.${run.board}`)}</span>
            <b>{/^(sprint|dig)/.test(run.board) ? duration(run.value) : grouped(run.value)}</b>
          </p>
          <p class="hint">
            {say("admin.paceOfRun", {
              pace: fixed(run.pieces_per_second, 1),
              limit: fixed(run.limit, 1),
              time: dateOf(run.played_at),
            })}
          </p>
        </Case>
      )}
    </List>
  );
}
