/** Calls the service. */

/** A refusal, by the service or the page, of the field that `pointer` names. */
export class Refusal extends Error {
  /** @param {string} detail @param {string} [pointer] */
  constructor(detail, pointer = '') {
    super(detail);
    this.pointer = pointer;
  }
}

/** The service is away, so the same request may succeed later. */
export class Unreachable extends Error {
  /** @param {unknown} [cause] */
  constructor(cause) {
    super('The service cannot be reached. Is it still running?', { cause });
  }
}

/** What a proxy answers when nothing is behind it. */
const GATEWAY_STATUSES = [502, 503, 504];

/** @param {unknown} cause @returns {never} */
function lostConnection(cause) {
  throw new Unreachable(cause);
}

/** Relative to the page, so that it works behind a path prefix. @param {string} route */
export const routeUrl = (route) => new URL(route, document.baseURI).href;

/** @param {string} route @param {RequestInit} [options] @returns {Promise<any>} */
export async function fetchJson(route, options) {
  const response = await fetch(routeUrl(route), options).catch(lostConnection);
  if (response.ok) return response.json().catch(lostConnection);
  // A proxy's error page is not JSON.
  const problem = await response.json().catch(() => ({}));
  if (!problem.detail && GATEWAY_STATUSES.includes(response.status)) throw new Unreachable();
  throw new Refusal(problem.detail ?? `The service answered with status ${response.status}.`, problem.pointer);
}

const REMEMBERED_ANSWERS = 16;

/** Oldest first. Playing asks for the same draws or frames at every step. @type {Map<string, unknown>} */
const recent = new Map();

/** @param {Call} call @param {AbortSignal} [signal] @returns {Promise<any>} */
export async function ask({ route, body }, signal) {
  const json = JSON.stringify(body);
  const key = route + json;
  const headers = { 'Content-Type': 'application/json' };
  const answer = recent.get(key) ?? (await fetchJson(route, { method: 'POST', headers, body: json, signal }));
  recent.delete(key);
  recent.set(key, answer);
  if (recent.size > REMEMBERED_ANSWERS) recent.delete([...recent.keys()][0]);
  return answer;
}
