// Asks again and again: one request at a time, and none while the page is hidden.
import { ApiError } from "./api.js";

/** A slow answer earns a longer rest, so that the page never keeps a busy server busier. */
const REST_PER_WAIT = 2;
const LONGEST_REST_MS = 2000;

export class Poll {
  #timer = 0;
  #running = false;
  #again = false;

  /** @param {number} periodMs @param {() => Promise<unknown>} work */
  constructor(periodMs, work) {
    this.periodMs = periodMs;
    this.work = work;
    document.addEventListener("visibilitychange", () => this.now());
  }

  /** Starts it, or brings its next turn forward. */
  now() {
    this.#again = this.#running;
    if (!this.#running && !document.hidden) void this.#run();
  }

  async #run() {
    clearTimeout(this.#timer);
    this.#running = true;
    const started = performance.now();
    try {
      await this.work();
    } catch (error) {
      // The poll of the worlds reports a server in trouble; the others only try again.
      if (!(error instanceof ApiError)) reportError(error);
    }
    this.#running = false;
    const took = performance.now() - started;
    const rest = Math.max(this.periodMs - took, Math.min(took * REST_PER_WAIT, LONGEST_REST_MS));
    this.#timer = setTimeout(() => this.now(), this.#again ? 0 : rest);
  }
}
