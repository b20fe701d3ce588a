/** What browsers give as `KeyboardEvent.code`, but for Tab, which is kept for moving the focus. */
const CODES = `
  Key[A-Z] Digit\\d F\\d\\d? Arrow(Up|Down|Left|Right) (Shift|Control|Alt|Meta|OS|Bracket)(Left|Right)
  Backquote Backslash Comma Equal Minus Period Quote Semicolon Slash Intl(Backslash|Ro|Yen|Hash)
  Space Enter Backspace Escape (Caps|Num|Scroll|Fn)Lock Fn ContextMenu Delete Insert Home End Page(Up|Down) Help
  PrintScreen Pause Convert NonConvert KanaMode Hiragana Katakana Lang\\d
  Numpad(\\d|Add|Subtract|Multiply|Divide|Decimal|Enter|Equal|Comma|Hash|Star|Backspace|Clear\\w*|Memory\\w+|Paren\\w+)
  (Audio|Brightness|Browser|Display|Keyboard|Launch|Mail|Media|Microphone|Privacy|Show|Volume)[A-Z]\\w+
  Select(Task)? Eject Power Sleep WakeUp Hyper Super Turbo Abort Resume Suspend Again Copy Cut Find Open Paste Props Undo`;

const KNOWN = new RegExp(`^(${CODES.trim().split(/\s+/).join("|")})$`);

/** Whether a keyboard sends this name, and it can be bound. */
export const isKeyCode = (name: string) => KNOWN.test(name);

/** The words that the codes are made of, longest first so that "Backspace" is not read as "Space". */
const WORDS = [...(CODES.match(/[A-Z][a-z]+/g) ?? [])].sort((a, b) => b.length - a.length);
const ANY_WORD = new RegExp(WORDS.join("|").toUpperCase(), "g");

/** The code that a name in capitals stands for, if it can be bound. */
export function keyCodeOf(capitals: string): string | undefined {
  const code = capitals.replace(ANY_WORD, (word) => word.charAt(0) + word.slice(1).toLowerCase());
  return isKeyCode(code) ? code : undefined;
}
