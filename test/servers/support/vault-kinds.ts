// Six kinds of Vault object, as scenario.ts describes them.
const at = (path) => ({
  read: async (api) => (await api("GET", path))?.data,
  write: (api, values) => api("POST", path, values),
});

const allowing = (capability) => `path "secret/*" { capabilities = ["${capability}"] }`;
const PASSWORDS = ["first pass/word", "second pass/word"];
const VALUES = ["first-kv-value", "second-kv-value", "kv-value-by-hand", "kv-value-to-remove"];

/** Reads never show a password, so this finds the one that logs in. */
async function passwordOf(api) {
  for (const password of PASSWORDS) {
    if (await api("POST", "/auth/userpass/login/deployer", { password }).catch(() => false)) return password;
  }
}

export const VAULT_KINDS = {
  policy: {
    type: "Policy",
    inferredType: "SysPoliciesAcl",
    inputs: { name: "readers", policy: allowing("read") },
    edit: { policy: allowing("list") },
    ...at("/sys/policies/acl/readers"),
    created: { policy: allowing("read") },
    updated: { policy: allowing("list") },
    drifted: { policy: allowing("sudo") },
  },
  user: {
    type: "User",
    inferredType: "AuthUserpassUser",
    inputs: { username: "deployer", password: PASSWORDS[0], tokenPolicies: ["web", "db"], tokenTtl: "1h" },
    edit: { password: PASSWORDS[1], tokenTtl: "90m" },
    ...at("/auth/userpass/users/deployer"),
    async read(api) {
      const user = await api("GET", "/auth/userpass/users/deployer");
      return user && { ...user.data, password: await passwordOf(api) };
    },
    created: { password: PASSWORDS[0], token_policies: ["web", "db"], token_ttl: 3600 },
    updated: { password: PASSWORDS[1], token_policies: ["web", "db"], token_ttl: 5400 },
    drifted: { token_policies: ["admin"] },
    secrets: () => PASSWORDS,
  },
  appRole: {
    type: "AppRole",
    inferredType: "AuthApproleRole",
    inputs: { roleName: "builder", tokenPolicies: ["web"], secretIdTtl: "10m", tokenNumUses: 5 },
    edit: { tokenPolicies: ["web", "db"], secretIdTtl: "20m" },
    ...at("/auth/approle/role/builder"),
    created: { token_policies: ["web"], secret_id_ttl: 600, token_num_uses: 5 },
    updated: { token_policies: ["web", "db"], secret_id_ttl: 1200, token_num_uses: 5 },
    drifted: { secret_id_ttl: 86400 },
    identity: async (role, api) => (await api("GET", "/auth/approle/role/builder/role-id")).data.role_id,
  },
  pkiRole: {
    type: "PkiRole",
    inputs: { name: "web", allowedDomains: ["example.test"], allowSubdomains: true, maxTtl: "72h" },
    edit: { maxTtl: "24h" },
    // A POST here resets whatever it leaves out.
    ...at("/pki/roles/web"),
    created: { allowed_domains: ["example.test"], allow_subdomains: true, max_ttl: 259200 },
    updated: { allowed_domains: ["example.test"], allow_subdomains: true, max_ttl: 86400 },
    drifted: { allowed_domains: ["other.test"], allow_subdomains: true, max_ttl: 86400 },
  },
  mount: {
    type: "Mount",
    inferredType: "SysMount",
    inputs: { path: "team", type: "kv", description: "first" },
    edit: { description: "second" },
    id: "team",
    make: (api) => api("POST", "/sys/mounts/team", { type: "kv" }),
    read: async (api) => (await api("GET", "/sys/mounts")).data["team/"],
    write: (api, values) => api("POST", "/sys/mounts/team/tune", values),
    created: { type: "kv", description: "first" },
    updated: { description: "second" },
    drifted: { description: "by hand" },
    // A new mount would have lost the old one's data.
    identity: (mount) => mount.uuid,
  },
  secret: {
    type: "Secret",
    inferredType: "SecretData",
    inputs: { path: "apps/web", data: { current: VALUES[0], old: VALUES[3] } },
    edit: { data: { current: VALUES[1] } },
    // As entries, since a partial match of a map would not see a key that should have gone.
    async read(api) {
      const secret = await api("GET", "/secret/data/apps/web");
      return secret && { entries: Object.entries(secret.data.data).toSorted() };
    },
    write: (api, { entries }) => api("POST", "/secret/data/apps/web", { data: Object.fromEntries(entries) }),
    created: { entries: Object.entries({ current: VALUES[0], old: VALUES[3] }) },
    updated: { entries: [["current", VALUES[1]]] },
    drifted: { entries: [["current", VALUES[2]]] },
    secrets: () => VALUES,
  },
};
