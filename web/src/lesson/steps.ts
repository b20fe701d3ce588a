// What the lesson asks for, in order.
import { LETTERS, type Piece } from "../engine/state";

export type Skill = "move" | "turn" | "drop" | "hold";

/** A board that a step starts afresh on. A step without one goes on with the board before. */
export interface Setup {
  /** The stack, top row first. */
  rows: string[];
  pieces: string;
  /** Garbage that the opponent sends as it starts. */
  attack?: { rows: number; hole: number };
}

export interface Step {
  name: "move" | "turn" | "drop" | "clear" | "hold" | "fit" | "send" | "dig";
  setup?: Setup;
  /** To bring the piece over the target, to hold it, or to lock it on the target. */
  goal: "aim" | "hold" | "place";
  target?: Piece;
  /** The controls that are shown. */
  skills: Skill[];
}

const at = (letter: string, rot: number, x: number, y: number): Piece => ({
  kind: LETTERS.indexOf(letter),
  rot,
  x,
  y,
});

export const STEPS: readonly Step[] = [
  {
    name: "move",
    setup: { rows: ["J.LSSZ...."], pieces: "TIOLSZJT" },
    goal: "aim",
    target: at("T", 0, 0, 0),
    skills: ["move"],
  },
  { name: "turn", goal: "aim", target: at("T", 2, 0, 0), skills: ["turn"] },
  { name: "drop", goal: "place", target: at("T", 2, 0, 0), skills: ["drop"] },
  { name: "clear", goal: "place", target: at("I", 0, 6, -2), skills: ["move", "drop"] },
  {
    name: "hold",
    setup: { rows: ["JJ........", "JLLLZZTT..", "JLIIIIZT.."], pieces: "SOTLZJIO" },
    goal: "hold",
    skills: ["hold"],
  },
  { name: "fit", goal: "place", target: at("O", 0, 8, 0), skills: ["move", "drop"] },
  {
    name: "send",
    setup: {
      rows: ["SS........", "LSSZZTTTJ.", "LOOJZZTSJ.", "LOOJJJSSJ.", "IIIILLLSJ."],
      pieces: "ITOLSZJT",
    },
    goal: "place",
    target: at("I", 1, 7, 0),
    skills: ["turn", "drop"],
  },
  {
    name: "dig",
    setup: { rows: [], pieces: "IZOTLSJO", attack: { rows: 3, hole: 2 } },
    goal: "place",
    target: at("I", 1, 0, 0),
    skills: ["turn", "drop"],
  },
];
