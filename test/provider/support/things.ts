import { apiServer, objectStore } from "./api-server";
import { Deployment } from "./deployment";
import { thingApi } from "./describe-api";

/** A `thingApi` with a server that stores its objects, and a deployment of one thing, which will be /things/1. */
export async function things(fields, { store: behaviour, config, ...description } = {}) {
  const store = objectStore(behaviour);
  const server = await apiServer(store.handle);
  const api = thingApi(fields, description);
  const another = (more = {}) => new Deployment(api, { url: server.url, ...config, ...more });
  return {
    api,
    server,
    objects: store.objects,
    thing: another(),
    another,
    /** Changes the first thing behind the provider's back. */
    tamper: (changes) => Object.assign(store.objects.get("/things/1"), changes),
    lastBody: () => server.writes().at(-1).body,
  };
}

/** For `shown`: a read that leaves out some keys. */
export const without =
  (...keys) =>
  (object) =>
    Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key)));
