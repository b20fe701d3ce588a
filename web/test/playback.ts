import { setTimeout as sleep } from "node:timers/promises";

/** A round's playback, once it is stored. A result waits for the store for a second at most, so it can come first. */
export async function storedPlayback(server: string, round: string, token?: string) {
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  for (let tries = 1; ; tries++) {
    const response = await fetch(`${server}/api/v1/rounds/${round}/playback`, { headers });
    if (response.ok) return response.json();
    const refusal = await response.text();
    if (![404, 503].includes(response.status) || tries === 200)
      throw new Error(`reading round ${round}: ${refusal}`);
    await sleep(200);
  }
}
