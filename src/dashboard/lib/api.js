/** Calls the service. */

import { Recent } from './recent.js';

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

/** @param {string} json @param {Table} table */
function formOf(json, table) {
  const form = new FormData();
  form.append('request', json);
  form.append('table', table.bytes, 'table');
  return form;
}

/** @param {Call} call @param {AbortSignal} [signal] @param {string} [json] the body, if it is already written */
export function post({ route, body, table }, signal, json = JSON.stringify(body)) {
  const content = table
    ? { body: formOf(json, table) }
    : { body: json, headers: { 'Content-Type': 'application/json' } };
  return fetchJson(route, { method: 'POST', signal, ...content });
}

const REMEMBERED_ANSWERS = 32;

/** Playing asks for the same draws or frames at every step. @type {Recent<unknown>} */
const answers = new Recent(REMEMBERED_ANSWERS);

/** @param {Call} call @param {AbortSignal} [signal] @returns {Promise<any>} */
export async function ask(call, signal) {
  const json = JSON.stringify(call.body);
  const key = [call.route, call.table?.id, json].join(' ');
  return answers.keep(key, answers.get(key) ?? (await post(call, signal, json)));
}
