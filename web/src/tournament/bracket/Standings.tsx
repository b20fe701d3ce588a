import { Icon, IconButton } from "../../ui/Icon";
import { hasLeft, type Known } from "../data/known";
import { statuses } from "../wording";
import "./standings.css";
import { richListOf } from "../../lang/intl";
import { rich, say } from "../../lang/say";

interface Props {
  t: Known;
  followed?: string;
  onFollow(entrant: string): void;
  /** The organiser's. */
  onManage?(entrant: string): void;
}

export function Standings({ t, followed, onFollow, onManage }: Props) {
  const swiss = t.format === "swiss";
  const leftOut = t.entrants.filter(({ seed }) => !seed);
  return (
    <section class="stack placings">
      <table aria-label={say("tournament.standings")}>
        <thead>
          <tr>
            <th scope="col">
              <abbr title={say("tournament.place")}>#</abbr>
            </th>
            <th scope="col">{say("tournament.entrant")}</th>
            <th scope="col">
              <abbr title={say("tournament.matchesWonAndLost")}>{say("tournament.wL")}</abbr>
            </th>
            <th scope="col" class="detail">
              {say("tournament.roundsWonAndLost")}
            </th>
            {swiss && (
              <th scope="col">
                <abbr title={say("tournament.buchholzWinsOfAll")}>{say("tournament.buch")}</abbr>
              </th>
            )}
            {onManage && <td />}
          </tr>
        </thead>
        <tbody>
          {t.standings.map((line) => {
            const entrant = t.entrantById.get(line.entrant);
            if (!entrant) return null;
            const tag = hasLeft(entrant)
              ? statuses()[entrant.status]
              : line.out && t.state !== "over" && say("tournament.out");
            return (
              <tr key={entrant.id} aria-current={entrant.id === followed}>
                <td data-medal={t.state === "over" && line.place <= 3}>{line.place}</td>
                <th scope="row">
                  <div>
                    <button
                      type="button"
                      title={say("tournament.follow")}
                      onClick={() => onFollow(entrant.id)}
                    >
                      <bdi>{entrant.name}</bdi>
                    </button>
                    {tag && <span class="tag">{tag}</span>}
                  </div>
                </th>
                <td>
                  {line.wins}–{line.losses}
                </td>
                <td class="detail">
                  {line.rounds_won}–{line.rounds_lost}
                </td>
                {swiss && <td>{line.buchholz ?? 0}</td>}
                {onManage && (
                  <td class="manage">
                    <IconButton
                      icon="more"
                      label={say("common.manageName", { name: entrant.name })}
                      onClick={() => onManage(entrant.id)}
                    />
                  </td>
                )}
              </tr>
            );
          })}
        </tbody>
      </table>
      {leftOut.length > 0 && (
        <p class="hint">
          {rich("tournament.didNotCheckIn", {
            names: richListOf(
              leftOut.map(({ name }) => name),
              (name) => <bdi key={name}>{name}</bdi>,
            ),
          })}
        </p>
      )}
      <a class="button" href={`api/v1/tournaments/${t.id}/standings.csv`} download>
        <Icon name="download" />
        {say("tournament.standingsAsCsv")}
      </a>
    </section>
  );
}
