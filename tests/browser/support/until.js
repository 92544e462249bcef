import { setTimeout as sleep } from "node:timers/promises";

export const PATIENCE_MS = 30_000;

/** Resolves to the first truthy result of `look`. */
export async function until(what, look) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    const result = await look();
    if (result) return result;
    if (Date.now() > deadline) throw new Error(`gave up waiting until ${what}`);
    await sleep(30);
  }
}
