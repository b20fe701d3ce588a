export const WELL = "#070910";
export const PANEL = "#1a2132";
export const LINE = "#232b3d";
export const EDGE = "#38435e";
export const FRAME = "#7684a8";
export const TEXT = "#e8ecf5";
export const DIM = "#97a1b8";
export const ACCENT = "#4de3c1";
export const RIVAL = "#ff9466";
export const DANGER = "#ff5d6c";
export const AMBER = "#ffb547";
export const SURGE = "#ff7ad9";
export const WHITE = "#ffffff";

const TEAMS = ["#5aa9ff", "#ff8a5c", "#c39bff", "#ffd84d"];

/** The colour of a team, counted from 1; undefined outside a team game. */
export const teamColor = (team = 0): string | undefined => TEAMS[team - 1];

/** Cell colours by kind. The second set is Okabe and Ito's, which survives the common colour blindnesses. */
export const PALETTES = {
  usual: [WELL, "#2ccbec", "#4a6ff5", "#fb8f2c", "#f8d335", "#54d457", "#b457ee", "#f2435c", "#667088"],
  colorBlind: [WELL, "#56b4e9", "#0072b2", "#e69f00", "#f0e442", "#009e73", "#cc79a7", "#d55e00", "#667088"],
};

/** How much whiter the falling piece is than a locked one. */
export const FALLING_TINT = 0.2;

export const channels = (color: string) => [1, 3, 5].map((i) => Number.parseInt(color.slice(i, i + 2), 16));

/** Blends two #rrggbb colours. */
export function mix(from: string, to: string, share: number): string {
  const target = channels(to);
  const blended = channels(from).map((c, i) => Math.round(c + ((target[i] ?? c) - c) * share));
  return `#${blended.map((c) => c.toString(16).padStart(2, "0")).join("")}`;
}

/** Gives a #rrggbb colour an opacity from 0 to 1. */
export const fade = (color: string, opacity: number) =>
  color +
  Math.round(opacity * 255)
    .toString(16)
    .padStart(2, "0");
