import { CopyButton } from "../../ui/CopyButton";
import { QrCode } from "../../ui/QrCode";
import "./signup.css";
import { say } from "../../lang/say";

/** A link to pass on, by sight or by copying it. */
export function Invitation({
  link,
  label = say("signup.theTournamentsLink"),
}: {
  link: string;
  label?: string;
}) {
  return (
    <div class="stack invitation">
      <QrCode text={link} label={say("signup.labelAsQrCode", { label })} />
      <div class="row">
        <input
          readOnly
          class="grow"
          aria-label={label}
          value={link}
          onFocus={(event) => event.currentTarget.select()}
        />
        <CopyButton text={link} label={say("common.copyLink")} />
      </div>
    </div>
  );
}
