/** Plays a sound at the preferred volume. */
export function play(_name: "win" | "lose" | "join" | "chat"): void {}
