// Three kinds of PowerDNS object, as scenario.ts describes them.
const SERVER = "/servers/localhost";
const KEYS = ["first", "second", "other"].map((word) => btoa(`the ${word} key that signs transfers`));

export const recordsOf = (...addresses) => addresses.map((content) => ({ content }));

/** Reads and writes the addresses of one name in a zone. */
export const addressesAt = (zone, name) => ({
  async read(api) {
    const { rrsets = [] } = (await api("GET", `${SERVER}/zones/${zone}`)) ?? {};
    const found = rrsets.find((set) => set.name === name && set.type === "A");
    // The server keeps them in no particular order.
    return (
      found && {
        ttl: found.ttl,
        records: recordsOf(...found.records.map(({ content }) => content).toSorted()),
      }
    );
  },
  write: (api, values) =>
    api("PATCH", `${SERVER}/zones/${zone}`, {
      rrsets: [{ name, type: "A", changetype: "REPLACE", ...values }],
    }),
});

export const POWERDNS_KINDS = {
  zone: {
    type: "Zone",
    inferredType: "ServerZone",
    inputs: {
      serverId: "localhost",
      name: "example.test.",
      kind: "Native",
      nameservers: ["ns.example.test."],
      account: "first",
    },
    edit: { account: "second" },
    importId: (id) => `localhost,${id}`,
    read: (api) => api("GET", `${SERVER}/zones/example.test.`),
    write: (api, values) => api("PUT", `${SERVER}/zones/example.test.`, values),
    created: { kind: "Native", account: "first" },
    updated: { kind: "Native", account: "second" },
    drifted: { account: "by hand" },
    // Writing a record must leave the zone's others alone.
    identity: (zone) => zone.rrsets.find(({ type }) => type === "NS")?.records ?? "no name servers",
  },
  record: {
    type: "Record",
    parent: { zoneId: "zone" },
    inputs: {
      serverId: "localhost",
      name: "www.example.test.",
      type: "A",
      ttl: 300,
      records: recordsOf("192.0.2.2", "192.0.2.1"),
    },
    edit: { ttl: 600, records: recordsOf("192.0.2.3", "192.0.2.1") },
    importId: () => "localhost,example.test.,www.example.test.,A",
    ...addressesAt("example.test.", "www.example.test."),
    created: { ttl: 300, records: recordsOf("192.0.2.1", "192.0.2.2") },
    updated: { ttl: 600, records: recordsOf("192.0.2.1", "192.0.2.3") },
    drifted: { ttl: 600, records: recordsOf("192.0.2.9") },
  },
  tsigKey: {
    type: "TsigKey",
    inferredType: "ServerTsigkey",
    inputs: { serverId: "localhost", name: "transfer", algorithm: "hmac-sha256", key: KEYS[0] },
    edit: { key: KEYS[1] },
    importId: (id) => `localhost,${id}`,
    read: (api) => api("GET", `${SERVER}/tsigkeys/transfer.`),
    write: (api, values) => api("PUT", `${SERVER}/tsigkeys/transfer.`, values),
    created: { algorithm: "hmac-sha256", key: KEYS[0] },
    updated: { algorithm: "hmac-sha256", key: KEYS[1] },
    drifted: { key: KEYS[2] },
    secrets: () => KEYS,
  },
};
