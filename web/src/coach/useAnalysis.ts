import { useEffect, useState } from "preact/hooks";
import { call } from "../net/api";
import type { Analysis, AnalysisProgress } from "../net/wire";
import { ownToken } from "../screens/identity";

const POLL_MS = 600;

/** At most one field is set. */
export interface Grading {
  analysis?: Analysis;
  progress?: AnalysisProgress;
  error?: Error;
}

/** Asks the coach about a seat until it has answered. Without a round it asks nothing. */
export function useAnalysis(round: string | undefined, seat: number): Grading {
  const route = round && `rounds/${encodeURIComponent(round)}/analysis?seat=${seat}`;
  const [latest, setLatest] = useState<Grading & { route?: string }>({});
  useEffect(() => {
    if (!route) return;
    let wanted = true;
    const ask = async () => {
      while (wanted) {
        const answer = await call<Analysis | AnalysisProgress>(route, { token: ownToken() });
        if (wanted) setLatest("pieces" in answer ? { route, analysis: answer } : { route, progress: answer });
        if ("pieces" in answer) return;
        await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      }
    };
    setLatest({});
    ask().catch((error) => wanted && setLatest({ route, error }));
    return () => {
      wanted = false;
    };
  }, [route]);
  return latest.route === route ? latest : {};
}
