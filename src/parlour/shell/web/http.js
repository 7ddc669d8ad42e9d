/** Carries operations to a server, by its public routes. */

import { address } from "./addresses.js";
import { Problem } from "./problem.js";
import { t } from "./texts.js";

export const unreachable = () => new Problem(t("The server cannot be reached."), 0);

/**
 * Arguments that the route does not name are its query, for a GET or beside a file as `data`.
 * Otherwise they are its body.
 * @param {string} route such as `POST games/{id}/moves`
 * @param {string | undefined} spread the argument whose fields stand beside the others
 * @param {Record<string, any>} given
 * @param {AbortSignal} signal
 * @param {string} tag of the profile for whom it is meant, if that is known
 */
export async function send(route, spread, given, signal, tag) {
  const [method, pattern] = route.split(" ");
  const { [spread ?? ""]: beside, data, ...rest } = given;
  const path = pattern.replace(/\{(\w+)\}/g, (_, name) => {
    const value = encodeURIComponent(rest[name]);
    delete rest[name];
    return value;
  });
  const url = new URL(address(`api/${path}`));
  /** @type {RequestInit} */
  const request = { method, signal };
  if (method === "GET" || data) {
    for (const [name, value] of Object.entries(rest)) {
      if (value != null) url.searchParams.set(name, value);
    }
    if (data) Object.assign(request, carrying(data, "application/octet-stream"));
  } else {
    const body = JSON.stringify({ ...beside, ...rest });
    Object.assign(request, carrying(body, "application/json"));
  }
  if (tag) request.headers = { ...request.headers, "Parlour-Profile": tag };
  let response;
  let answer;
  try {
    response = await fetch(url, request);
    const { headers } = response;
    const isJson =
      headers.get("Content-Type")?.includes("json") && !headers.has("Content-Disposition");
    answer = response.status === 204 ? null : await (isJson ? response.json() : response.blob());
  } catch {
    throw unreachable();
  }
  if (response.ok) return answer;
  // An error without our own words comes from a proxy on the way.
  throw answer?.detail ? new Problem(answer.detail, response.status) : unreachable();
}

/**
 * @param {BodyInit} body
 * @param {string} type
 */
const carrying = (body, type) => ({ body, headers: { "Content-Type": type } });
