import { describe, expect, test } from "vitest";
import { arrange } from "./layout";
import { isSmall, NARROW_COLUMN } from "./panel";

const SCREENS = {
  desktop: [1440, 850, 1],
  scaled: [1280, 680, 1.25],
  tablet: [820, 1100, 2],
  square: [700, 700, 1],
  upright: [390, 790, 3],
  "upright with buttons": [390, 600, 3],
  "small, with buttons": [360, 420, 2],
  sideways: [844, 350, 3],
  "sideways with buttons": [480, 350, 3],
};

function brief(screen, seats, { teams = 0, ...rest } = {}) {
  const [w, h, ratio] = SCREENS[screen];
  return {
    area: { x: 0, y: 0, w: w * ratio, h: h * ratio },
    ratio,
    size: { width: 10, height: 20 },
    players: Array.from({ length: seats }, (_, seat) => ({
      seat,
      team: teams ? 1 + (seat % teams) : undefined,
    })),
    main: 0,
    featured: seats > 8 ? [5, 6, 7] : [],
    caster: false,
    ...rest,
  };
}

/** Rounding may make neighbours share a pixel. */
const overlap = (a, b) =>
  a.x + 1 < b.x + b.w && b.x + 1 < a.x + a.w && a.y + 1 < b.y + b.h && b.y + 1 < a.y + a.h;
const within = (a, b) => a.x >= b.x && a.y >= b.y && a.x + a.w <= b.x + b.w && a.y + a.h <= b.y + b.h;
const panelOf = ({ panels }, seat) => panels.find((panel) => panel.seat === seat);

/** The narrow form leaves the foot of its column to others. */
function takenBy({ form, box, field, unit }) {
  if (form !== "narrow") return [box];
  const x = field.x + field.w;
  return [
    { ...box, w: x - box.x },
    { x, y: box.y, w: box.x + box.w - x, h: field.y - box.y + NARROW_COLUMN * unit },
  ];
}

function faultsOf(asked) {
  const { panels, status, score } = arrange(asked);
  const boxes = [...panels.flatMap(takenBy), status, score].filter(Boolean);
  return Object.entries({
    "a seat is missing": new Set(panels.map((panel) => panel.seat)).size !== asked.players.length,
    "off the screen": boxes.some((box) => !within(box, asked.area)),
    overlapping: boxes.some((a, i) => boxes.slice(0, i).some((b) => overlap(a, b))),
    "between pixels": panels.some(({ cell, field }) => ![cell, field.x, field.y].every(Number.isInteger)),
    "larger than the main board": asked.main !== null && panels.some(({ cell }) => cell > panels[0].cell),
  }).flatMap(([fault, found]) => (found ? [fault] : []));
}

describe.each(Object.keys(SCREENS))("on a screen that is %s", (screen) => {
  test.each([1, 2, 3, 4, 5, 8, 9, 30, 100])("%i boards are all shown, apart and sharp", (seats) => {
    for (const [width, height] of [
      [10, 20],
      [4, 20],
      [10, 10],
      [7, 15],
    ]) {
      for (const view of [{}, { main: null }, { main: null, caster: true }]) {
        for (const teams of [0, 2, 4].filter((count) => count <= seats)) {
          const options = { ...view, teams, size: { width, height } };
          expect(faultsOf(brief(screen, seats, options)), JSON.stringify(options)).toEqual([]);
        }
      }
    }
  });

  test("the own board of a duel nearly fills the height or the width", () => {
    const asked = brief(screen, 2);
    const { box } = arrange(asked).panels[0];
    expect(Math.max(box.h / asked.area.h, box.w / asked.area.w)).toBeGreaterThan(
      screen === "square" ? 0.6 : 0.85,
    );
  });
});

test("a duel on a desktop has two boards of one size, the own on the left", () => {
  const layout = arrange(brief("desktop", 2, { main: 1 }));
  const [own, rival] = [panelOf(layout, 1), panelOf(layout, 0)];
  expect([rival.cell, rival.form, rival.field.y]).toEqual([own.cell, "full", own.field.y]);
  expect(own.field.x).toBeLessThan(rival.field.x);
});

test("team mates stand on the left of the own board, and rivals on the right", () => {
  const layout = arrange(brief("desktop", 6, { teams: 2 }));
  const onLeft = layout.panels.filter(({ box }) => box.x < layout.panels[0].box.x);
  expect(onLeft.map((panel) => panel.seat)).toEqual([2, 4]);
});

test("a caster's sides go by team, whatever the order of the players", () => {
  const asked = brief("desktop", 4, { teams: 2, main: null, caster: true });
  const { panels } = arrange({ ...asked, players: asked.players.toReversed() });
  expect(panels.toSorted((a, b) => a.box.x - b.box.x).map((panel) => panel.seat)).toEqual([0, 2, 1, 3]);
});

test("featuring seats draws them large, and leaves the crowd where it was", () => {
  const [before, after] = [[5], [40, 41]].map(
    (featured) => arrange(brief("desktop", 100, { featured })).panels,
  );
  expect(after.filter((panel) => !isSmall(panel)).map((panel) => panel.seat)).toEqual([0, 40, 41]);
  expect(after.filter(isSmall)).toEqual(before.filter(isSmall));
});

test.each([2, 30])("over the touch buttons of a small phone, the own board of %i comes first", (seats) => {
  const asked = brief("small, with buttons", seats);
  expect(arrange(asked).panels[0].field.w / asked.ratio).toBeGreaterThanOrEqual(seats > 2 ? 130 : 170);
});
