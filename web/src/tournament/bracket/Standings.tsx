import { Icon, IconButton } from "../../ui/Icon";
import { hasLeft, type Known } from "../data/known";
import { STATUSES } from "../wording";
import "./standings.css";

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
      <table aria-label="Standings">
        <thead>
          <tr>
            <th scope="col">
              <abbr title="Place">#</abbr>
            </th>
            <th scope="col">Entrant</th>
            <th scope="col">
              <abbr title="Matches won and lost">W–L</abbr>
            </th>
            <th scope="col" class="detail">
              Rounds
            </th>
            {swiss && (
              <th scope="col">
                <abbr title="Buchholz: the wins of all their opponents">Buch.</abbr>
              </th>
            )}
            {onManage && <td />}
          </tr>
        </thead>
        <tbody>
          {t.standings.map((line) => {
            const entrant = t.entrantById.get(line.entrant);
            if (!entrant) return null;
            const tag = hasLeft(entrant) ? STATUSES[entrant.status] : line.out && t.state !== "over" && "Out";
            return (
              <tr key={entrant.id} aria-current={entrant.id === followed}>
                <td data-medal={t.state === "over" && line.place <= 3}>{line.place}</td>
                <th scope="row">
                  <div>
                    <button type="button" title="Follow" onClick={() => onFollow(entrant.id)}>
                      <bdi class="clip">{entrant.name}</bdi>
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
                      label={`Manage ${entrant.name}`}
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
          Did not check in: {leftOut.map(({ id, name }, i) => [i > 0 && ", ", <bdi key={id}>{name}</bdi>])}
        </p>
      )}
      <a class="button" href={`api/v1/tournaments/${t.id}/standings.csv`} download>
        <Icon name="download" />
        Standings as CSV
      </a>
    </section>
  );
}
