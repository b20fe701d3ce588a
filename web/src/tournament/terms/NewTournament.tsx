import { say } from "../../lang/say";
import { call } from "../../net/api";
import type { CreatedTournament, TournamentTerms } from "../../net/wire";
import { navigate } from "../../screens/router";
import { keep } from "../data/keys";
import { TermsDialog } from "./TermsDialog";

const TERMS: TournamentTerms = { name: "", format: "single_elimination", size: 64, no_show_seconds: 300 };
const SETTINGS = { first_to: 2, refereed: true, pause_on_drop: true };

async function create(request: object) {
  const { id, organiser_key } = await call<CreatedTournament>("tournaments", {
    method: "POST",
    body: request,
  });
  keep(id, { organiser: organiser_key });
  navigate(`t/${id}`);
}

export function NewTournament({ onClose }: { onClose(): void }) {
  return (
    <TermsDialog
      title={say("common.runATournament")}
      action={say("signup.createTheTournament")}
      terms={TERMS}
      settings={SETTINGS}
      onSubmit={create}
      onClose={onClose}
    />
  );
}
