import { readdirSync, readFileSync } from "node:fs";
import { load } from "js-yaml";
import { shared } from "../support/paths";

/** Every time in a recorded answer was replaced by this one, and so the same is done to requests. */
const SCRUBBED_TIME = "2018-01-02T03:04:05";

/** linodego writes null for a list or map that it leaves alone, and the API reads it so. */
const bodyOf = (text) =>
  JSON.parse(text, (_key, value) => (/^\d{4}-\d\d-\d\dT/.test(value) ? SCRUBBED_TIME : (value ?? undefined)));

function exchange({ request, response }) {
  const path = new URL(request.url).pathname.replace("/v4beta", "");
  return {
    method: request.method,
    path,
    template: path.replace(/\/\d+(?=\/|$)/g, "/{}"),
    body: request.body ? bodyOf(request.body) : undefined,
    status: response.code,
    answer: JSON.parse(response.body),
  };
}

let recordings;

/** linodego's recordings of the live API: the exchanges of each, by its name. */
export function readRecordings() {
  recordings ??= new Map(
    readdirSync(shared("linode-traffic"))
      .toSorted()
      .map((file) => [
        file.replace(/^Test|\.yaml$/g, ""),
        load(readFileSync(shared("linode-traffic", file), "utf8")).interactions.map(exchange),
      ]),
  );
  return recordings;
}

/** Every recorded exchange of one operation, such as `recorded("PUT", "/volumes/{}")`. */
export const recorded = (method, template, status = 200) =>
  [...readRecordings().values()]
    .flat()
    .filter((each) => each.method === method && each.template === template && each.status === status);
