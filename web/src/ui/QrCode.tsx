import { useEffect, useState } from "preact/hooks";

/** The quiet margin that scanners need, in modules. */
const BORDER = 3;

/** Fills the width of its parent. The encoder is fetched only when a code is first shown. */
export function QrCode({ text, label }: { text: string; label: string }) {
  const [rows, setRows] = useState<boolean[][]>([]);
  useEffect(() => {
    import("./qr").then(({ encode }) => setRows(encode(text, { border: BORDER }).data));
  }, [text]);

  const size = rows.length || 1;
  const path = rows.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ""))).join("");
  return (
    <svg viewBox={`0 0 ${size} ${size}`} role="img" aria-label={label} shape-rendering="crispEdges">
      <rect width={size} height={size} fill="#fff" />
      <path d={path} />
    </svg>
  );
}
