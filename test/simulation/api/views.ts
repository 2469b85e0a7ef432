// How a server shows its objects.
import { encodingsOf, serverSecret } from "../rules/secrets";

const PAGE_SIZE = 2;

export function viewOf(stored, values, has) {
  const { password, version, ...view } = values;
  const { kind, serial } = stored;
  if (kind.item) return view;
  if (has("versionLock")) view.version = version;
  if (has("maskedSecret") && password) view.password = "********";
  if (has("serverSecret")) view.access_token = serverSecret(`Token${serial}`);
  if (has("echoedSecrets")) {
    const secret = password || view.access_token;
    view.link = `https://example.com/open/${encodeURIComponent(secret ?? "")}`;
    view.snippet = secret ? Buffer.from(`user:${secret}`).toString("base64") : "";
  }
  if (kind.singleton) return view;
  if (has("creationTime")) view.created_at = new Date(stored.createdAt).toISOString();
  if (has("uuid")) view.uuid = `00000000-0000-4000-8000-${String(serial).padStart(12, "0")}`;
  if (has("goneIsFlagged")) view.deleted = false;
  return view;
}

export function enveloped(view, has) {
  return has("declaredEnvelope", "undeclaredEnvelope") ? { data: view } : view;
}

export function listOf(entries, query, has) {
  const page = pageOf(entries, query, has);
  return has("undeclaredEnvelope") ? { data: page } : page;
}

/** A cursor is an object's serial number, so that a delete between two pages moves nothing. */
function pageOf(entries, query, has) {
  const views = (some) => some.map(({ view }) => view);
  if (has("numberedPages")) {
    const page = Number(query.get("page") ?? 1);
    const items = views(entries.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE));
    return { items, page, total_pages: Math.max(1, Math.ceil(entries.length / PAGE_SIZE)) };
  }
  if (!has("cursorPages")) return views(entries);
  const rest = entries.filter(({ serial }) => serial > Number(query.get("cursor") ?? 0));
  const next = rest.length > PAGE_SIZE ? String(rest[PAGE_SIZE - 1].serial) : null;
  return { items: views(rest.slice(0, PAGE_SIZE)), next_cursor: next };
}

/** An error's text, which repeats the request as careless servers do. */
export function complaintOf(message, { path, text, body }, has) {
  const password = Array.isArray(body)
    ? body.find((edit) => edit.path === "/password")?.value
    : body?.password;
  const echoes = has("echoedSecrets") && password ? encodingsOf(password) : [];
  return [message, "for", path, ...echoes, text ?? ""].join(" ");
}
