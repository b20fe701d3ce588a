/** Stroked paths on a grid of 24. */
const PATHS = {
  back: "M19 12H5m6-6-6 6 6 6",
  bolt: "M13 3 5 14h6l-1 7 9-11h-6z",
  bot: "M5 8h14v11H5zM12 8V4M9 13v1m6-1v1M2 12v3m20-3v3",
  chart: "M4 4v16h16M9 16v-4m4.5 4V7M18 16v-6",
  chat: "M4 5h16v11H9l-5 4z",
  check: "m5 13 4 4L19 7",
  close: "m6 6 12 12M18 6 6 18",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  crown: "M5 18 3 7l6 4 3-6 3 6 6-4-2 11z",
  download: "M12 4v11m-5-5 5 5 5-5M5 20h14",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zm10-2a2 2 0 1 0 .01 0",
  film: "M3 5h18v14H3zm7 4v6l5-3z",
  flag: "M5 21V4h14l-3 4.5 3 4.5H5",
  folder: "M3 5h6l2 3h10v11H3z",
  globe: "M12 3a9 9 0 1 0 .01 0M3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18",
  link: "m9 15 6-6M11 6l1-1a5 5 0 0 1 7 7l-1 1m-5 5-1 1a5 5 0 0 1-7-7l1-1",
  lock: "M5 11h14v9H5zm3 0V8a4 4 0 0 1 8 0v3",
  more: "M4 11h1v1H4zm7.5 0h1v1h-1zm7.5 0h1v1h-1z",
  next: "M5 6v12l9-6zm13 0v12",
  onward: "m9 6 6 6-6 6",
  pause: "M8 5v14m8-14v14",
  play: "M7 4v16l13-8z",
  plus: "M12 5v14M5 12h14",
  podium: "M9 20V5h6v15M3 20v-9h6m6 3h6v6H3",
  previous: "M19 6v12l-9-6zM6 6v12",
  qr: "M4 4h6v6H4zm10 0h6v6h-6zM4 14h6v6H4zm10 0h2v2m4-2v6h-6",
  restart: "M4 4v5h5M4.5 9A8 8 0 1 1 4 13",
  send: "M5 12h14m-6-6 6 6-6 6",
  settings: "M4 7h9m4 0h3M4 17h3m4 0h9M15 5a2 2 0 1 0 .01 0M9 15a2 2 0 1 0 .01 0",
  table: "M4 5h16v14H4zm0 5h16M4 14.5h16M10 5v14",
  trophy: "M7 4h10v6a5 5 0 0 1-10 0zm0 2H3q0 5 4 5m10-5h4q0 5-4 5m-5 4v5m-4 0h8",
  user: "M12 4a4 4 0 1 0 .01 0M4 20c2-6 14-6 16 0",
};

export type IconName = keyof typeof PATHS;

/** A decoration, unless it has a label. */
export function Icon({ name, label }: { name: IconName; label?: string }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" role="img" aria-label={label} aria-hidden={!label}>
      <path d={PATHS[name]} />
    </svg>
  );
}

/** A button that shows only its icon. */
export function IconButton({ icon, label, onClick }: { icon: IconName; label: string; onClick(): void }) {
  return (
    <button type="button" class="quiet square" aria-label={label} title={label} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}
