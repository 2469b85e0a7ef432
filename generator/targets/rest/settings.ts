import type { Connection } from "../../model/rest.js";
import { STRING, type Property } from "../../model/types.js";

export function defaultOf({ server, settings }: Connection, name: string): string | undefined {
  const absolute = name === "url" && /^https?:\/\//.test(server ?? "") ? server : undefined;
  return settings.find((setting) => setting.name === name)?.default ?? absolute;
}

/** The provider's settings. */
export function providerProperties(connection: Connection): Property[] {
  return connection.settings.map(({ name, doc, env = [], secret }) => {
    const value = defaultOf(connection, name);
    const sources = [
      ...env.map((variable) => `the environment variable \`${variable}\``),
      ...(value ? [`\`${value}\``] : []),
    ];
    return {
      name,
      wireName: name,
      type: name === "headers" ? { kind: "map", values: STRING } : STRING,
      input: "optional",
      output: "never",
      secret,
      doc: [doc?.trim(), sources.length > 0 && `Defaults to ${sources.join(", or else ")}.`]
        .filter(Boolean)
        .join(" "),
    };
  });
}
