import { CopyButton } from "../../ui/CopyButton";
import { QrCode } from "../../ui/QrCode";
import "./signup.css";

/** A link to pass on, by sight or by copying it. */
export function Invitation({ link, label = "The tournament's link" }: { link: string; label?: string }) {
  return (
    <div class="stack invitation">
      <QrCode text={link} label={`${label}, as a QR code`} />
      <div class="row">
        <input
          readOnly
          class="grow"
          aria-label={label}
          value={link}
          onFocus={(event) => event.currentTarget.select()}
        />
        <CopyButton text={link} label="Copy link" />
      </div>
    </div>
  );
}
