import { post } from "../support/company";
import { expect, WEIGHTLESS } from "../support/fixtures";
import type { Server } from "../support/server";
import { atBothSizes, test, word } from "./proof";
import {
  control,
  dialogsOf,
  getReady,
  LONG_NAME,
  NAMES,
  nameOf,
  press,
  shown,
  stackUp,
  TITLE,
} from "./rooms";

test.use({ typed: [...NAMES, TITLE] });

/** Creates a tournament of listed names, and returns the ways to run it. */
async function organise(server: Server, terms: object, size: number) {
  const entrants = Array.from({ length: size }, (_, i) => ({ name: i === 1 ? LONG_NAME : nameOf(i + 1) }));
  const settings = { ...WEIGHTLESS, countdown: 1, first_to: 1 };
  const made = await post(server, undefined, "tournaments", { name: TITLE, entrants, settings, ...terms });
  const route = `tournaments/${made.id}`;
  const read = async (path = "", key = made.organiser_key) =>
    (await fetch(`${server.url}/api/v1/${route}${path}`, { headers: { "Rowfall-Key": key } })).json();
  const order = (path: string, body = {}) => post(server, made.organiser_key, route + path, body);
  const url = `${server.url}/t/${made.id}`;
  return {
    url,
    organiserUrl: `${url}#organiser=${made.organiser_key}`,
    keys: made.entrants.map(({ key }) => key),
    read,
    order,
    /** Gives the next matches to their second sides, as far as there are any. */
    async decide(count: number) {
      for (let i = 0; i < count; i++) {
        const match = (await read()).matches.find(({ state }) => state !== "over");
        if (!match) return;
        await order(`/matches/${match.id}`, { winner: match.entrants[1], score: [0, 1], undoes: [match.id] });
      }
    },
  };
}

atBothSizes(() => {
  test("a tournament before its start", async ({ page, proof, server }) => {
    const visit = dialogsOf(page, proof);
    await page.goto("/t/none");
    await shown(page, "tournament.tournamentNotFound");
    await proof("cup-missing");
    await page.goto("/");
    await press(page, "common.runATournament");
    await page.locator(".terms fieldset").first().waitFor();
    await proof("cup-new");
    await visit("cup-rules", "signup.moreRules");

    const starts_at = new Date(Date.now() + 600_000).toISOString();
    const cup = await organise(server, { format: "swiss", starts_at }, 5);
    await page.goto(cup.url);
    await page.getByLabel(word("common.yourName")).fill("Ada");
    await proof("cup-sign-up");
    await press(page, "tournament.signUp");
    await page.locator(".own-entry").waitFor();
    await proof("cup-entered");
    await visit("cup-withdraw", "tournament.withdraw");

    await page.goto("/healthz");
    await page.goto(cup.organiserUrl);
    await control(page, "signup.pasteAList").scrollIntoViewIfNeeded();
    await proof("cup-organiser");
    await visit("cup-paste", "signup.pasteAList", async () => {
      await page.locator("textarea").fill(`Cleo\t1\nDov\t2\n${LONG_NAME}\t3\nDov\t4`);
      await proof("cup-pasted");
    });
    await visit("cup-terms", "signup.changeTheTerms");
    await visit("cup-entrant", page.locator(".entrants li > button").nth(1), async () => {
      await press(page, "organiser.newPrivateLink");
      await press(page, "organiser.replace");
      await page.locator("dialog .invitation").waitFor();
      await proof("cup-entrant-link");
    });
    await visit("cup-start", "signup.startTheTournament");
  });

  test("a match that nobody came to", async ({ page, proof, server }) => {
    const cup = await organise(server, { format: "single_elimination", no_show_seconds: 10 }, 4);
    await cup.order("/start");
    await page.goto(cup.organiserUrl);
    await shown(page, "organiser.neitherCame");
    await proof("cup-unattended");
  });

  test("every format's views", async ({ page, proof, server }) => {
    for (const [format, size, decided, views] of [
      ["single_elimination", 40, 10, ["bracket", "rounds"]],
      ["double_elimination", 8, 8, ["bracket", "standings"]],
      ["round_robin", 5, 3, ["rounds"]],
      ["swiss", 11, 7, ["rounds", "standings"]],
    ] as const) {
      const cup = await organise(server, { format }, size);
      await cup.order("/start");
      await cup.decide(decided);
      await page.goto(cup.organiserUrl);
      await page.getByLabel(word("tournament.followAnEntrant")).selectOption(LONG_NAME);
      await page.locator(".tournament-head .row button + button").waitFor();
      for (const view of views) {
        await page.getByRole("radio", { name: word(`tournament.${view}`) }).check();
        await page.locator(".view-bar").evaluate((bar) => bar.scrollIntoView());
        await proof(`cup-${format}-${view}`);
      }
    }
  });

  test("a tournament from its first call to its podium", async ({ page, proof, server, newOpponent }) => {
    const visit = dialogsOf(page, proof);
    const open = async (url: string, ready: string) => {
      // A change of the fragment alone would load nothing.
      await page.goto("/healthz");
      await page.goto(url);
      await page.locator(ready).first().waitFor();
    };
    const cup = await organise(server, { format: "single_elimination", third_place: true }, 3);
    // A name that is listed later is there to be claimed.
    await cup.order("/list", { entrants: [{ name: "Cleo" }] });
    const cleo = (await cup.read()).entrants.at(-1).id;
    await cup.order(`/entrants/${cleo}`, { status: "checked_in" });
    await open(`${cup.url}?caster`, ".poster svg");
    await proof("broadcast-event");
    await cup.order("/start");
    await open(cup.url, ".late-claim");
    await page.locator("summary").click();
    await proof("cup-late-claim");
    await visit("cup-share", "common.share");

    await open(`${cup.url}#entrant=${cup.keys[1]}`, ".call");
    await proof("cup-call");
    await press(page, "common.warmUp");
    await page.locator("[data-own]").waitFor();
    await proof("cup-warm-up");
    await page.locator(".call a").click();
    await page.locator(".lobby").waitFor();
    await proof("cup-lobby");
    const { match } = await cup.read("/me", cup.keys[2]);
    const rival = await newOpponent(match.code, "Kit", { seat_key: match.seat_key });
    rival.ready();
    await page.locator(".absence [role=timer]").waitFor();
    await proof("cup-lobby-clock");
    await getReady(page);
    await rival.topOut();
    await control(page, "tournament.backToBracket").waitFor();
    await proof("cup-verdict");

    await open(cup.organiserUrl, "button.match-card");
    await proof("cup-running");
    await visit("cup-match", page.locator(".match-card[data-state=ready]").first());
    await visit("cup-match-over", page.locator(".match-card[data-state=over]").first(), async () => {
      await press(page, "organiser.replayTheMatchLabel");
      await expect(page.locator("dialog .dialog-actions .danger")).toBeEnabled();
      await proof("cup-consent");
    });

    const other = (await cup.read("/me", cup.keys[0])).match;
    await cup.order("/stream", { match: other.id, swapped: false });
    await open(cup.organiserUrl, "button.match-card");
    await visit("cup-tools", "common.organisersTools", () => visit("cup-end", "organiser.endTheTournament"));
    await open(`${cup.url}?caster`, ".poster-sides");
    await proof("broadcast-next");
    const players = [];
    for (const key of [cup.keys[0], (await cup.order(`/entrants/${cleo}/key`)).key]) {
      const { seat_key } = (await cup.read("/me", key)).match;
      players.push(await newOpponent(other.code, "Kit", { seat_key }));
    }
    for (const player of players) player.ready();
    await stackUp(...players);
    await page.locator(".caster[data-phase=playing]").waitFor();
    await proof("broadcast-live");

    await cup.decide(3);
    await open(`${cup.url}?caster`, ".podium");
    await proof("broadcast-podium");
    await open(cup.url, ".podium");
    await proof("cup-podium");
  });
});
