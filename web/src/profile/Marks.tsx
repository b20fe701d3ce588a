import { say } from "../lang/say";
import { Icon } from "../ui/Icon";

/** Marks a program, or with `rival` a game against one. */
export function ProgramTag({ rival = false }: { rival?: boolean }) {
  return (
    <span class="tag" title={say("profile.programHint")}>
      <Icon name="bot" />
      {rival ? say("profile.rivalIsProgram") : say("profile.program")}
    </span>
  );
}

/** Says who in a game of somebody's history was a program. */
export function ProgramTags({ program, rival_program }: { program?: boolean; rival_program?: boolean }) {
  return (
    <>
      {program && <ProgramTag />}
      {rival_program && <ProgramTag rival />}
    </>
  );
}

export function ClaimedMark() {
  return (
    <span class="claimed-mark" title={say("account.claimed")}>
      <Icon name="check" label={say("account.claimed")} />
    </span>
  );
}
