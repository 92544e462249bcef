// Requests to the admin port. Addresses are relative, so the page also works behind a proxy.

const TOKEN_KEY = "gloam.token";
/** The server may take 35 s over an act. */
const PATIENCE_MS = { read: 10_000, act: 40_000 };

export class ApiError extends Error {
  /**
   * @param {number} status 0 when no answer came.
   * @param {string} message
   * @param {Record<string, unknown>} [body]
   */
  constructor(status, message, body = {}) {
    super(message);
    this.status = status;
    this.body = body;
  }
}

/**
 * A tag for templates, which escapes each value as one part of a path.
 * @param {TemplateStringsArray} texts
 * @param {(string | number)[]} values
 */
export function path(texts, ...values) {
  return String.raw(texts, ...values.map(encodeURIComponent));
}

export class Api {
  token = sessionStorage.getItem(TOKEN_KEY) ?? "";
  /** Called when the server wants a token, or another one. */
  onLocked = () => {};

  /** @param {string} token "" forgets it. */
  setToken(token) {
    this.token = token;
    if (token) sessionStorage.setItem(TOKEN_KEY, token);
    else sessionStorage.removeItem(TOKEN_KEY);
  }

  /**
   * Resolves once the head of a good answer has come.
   * @param {string} route
   * @param {{method?: string, body?: unknown, signal?: AbortSignal, token?: string}} options
   */
  async open(route, { method = "GET", body, signal, token = this.token }) {
    const headers = new Headers();
    if (token) headers.set("Authorization", `Bearer ${token}`);
    if (method !== "GET") headers.set("Content-Type", "application/json");
    const request = { method, headers, signal, body: JSON.stringify(body) };
    const response = await fetch(`api/${route}`, { ...request, cache: "no-store" }).catch(silence);
    if (response.ok) return response;
    if (response.status === 401 && token === this.token) this.onLocked();
    const refusal = await response.json().catch(() => ({}));
    throw new ApiError(response.status, refusal.error ?? `status ${response.status}`, refusal);
  }

  /**
   * @param {string} route
   * @param {{method?: string, body?: unknown, token?: string}} [options]
   * @returns {Promise<any>} The answer's JSON, whose shapes are in shapes.js.
   */
  async ask(route, options = {}) {
    const response = await this.open(route, {
      ...options,
      signal: AbortSignal.timeout(options.method ? PATIENCE_MS.act : PATIENCE_MS.read),
    });
    return response.json().catch(silence);
  }

  /** @param {string} route @param {unknown} [body] */
  post(route, body = {}) {
    return this.ask(route, { method: "POST", body });
  }
}

/** @returns {never} */
function silence() {
  throw new ApiError(0, "the server does not answer");
}
