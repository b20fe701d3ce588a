// The keys that the browser holds, and how one gets there from a link.
import { useEffect, useMemo, useState } from "preact/hooks";
import { say } from "../../lang/say";
import { type ApiError, request } from "../../net/api";
import type { OwnEntry } from "../../net/wire";
import { type Kept, keptTournaments } from "../../screens/tournaments";
import { toast } from "../../ui/Toasts";
import { type Feed, POLL_MS } from "./feed";
import { Holder } from "./holder";

const MAX_KEPT = 50;

const roles = () => ({
  organiser: { route: "/organiser", refusal: say("tournament.thatOrganisersLinkIsNotThis") },
  entrant: { route: "/me", refusal: say("tournament.yourEntryWasRemoved") },
});

type Role = keyof ReturnType<typeof roles>;

/** Changes what is kept of a tournament, and puts it first. One without a key is not kept. */
export function keep(id: string, changes: Partial<Kept>) {
  const all = keptTournaments.peek();
  const kept = { ...all.find((other) => other.id === id), ...changes, id };
  const others = all.filter((other) => other.id !== id);
  keptTournaments.value = kept.organiser || kept.entrant ? [kept, ...others].slice(0, MAX_KEPT) : others;
}

const keptKey = (id: string, role: Role) => keptTournaments.value.find((kept) => kept.id === id)?.[role];

export interface Standing {
  /** Set once the server has accepted the key. */
  holder?: Holder;
  /** An entrant's own id. */
  id?: string;
  /** There is a key, and no word on it yet. */
  pending: boolean;
  recheck(): void;
}

/** Tries the key from a link, or else the kept one. A link replaces a kept key only once it has proved good. */
export function useKey(feed: Feed, role: Role, fromLink: string | null): Standing {
  const [offered, setOffered] = useState(fromLink);
  const [accepted, setAccepted] = useState<{ key: string; id?: string }>();
  const [checks, setChecks] = useState(0);
  const key = offered || keptKey(feed.id, role);

  useEffect(() => {
    if (!key) return;
    if (!keptKey(feed.id, role)) keep(feed.id, { [role]: key });
    let wanted = true;
    const check = async () => {
      if (!wanted) return;
      try {
        const response = await request(feed.route + roles()[role].route, { token: key });
        const own: OwnEntry | undefined = role === "entrant" ? await response.json() : undefined;
        if (!wanted) return;
        keep(feed.id, { [role]: key });
        setAccepted({ key, id: own?.id });
        setOffered(null);
      } catch (error) {
        const { code } = error as ApiError;
        if (!wanted || code === "not_found") return;
        if (code !== "wrong_key") return void setTimeout(check, POLL_MS);
        toast(roles()[role].refusal, "error");
        if (keptKey(feed.id, role) === key) keep(feed.id, { [role]: undefined });
        setOffered(null);
      }
    };
    check();
    return () => {
      wanted = false;
    };
  }, [key, checks]);

  const good = accepted?.key === key ? accepted : undefined;
  const recheck = () => setChecks((n) => n + 1);
  const holder = useMemo(() => good && new Holder(feed, good.key, recheck), [good?.key]);
  return { holder, id: good?.id, pending: !!key && !good, recheck };
}
