// Five kinds of Gitea object, as scenario.ts describes them.
const at = (pathOf) => ({
  async read(api, id) {
    const answer = await api("GET", pathOf(id));
    return answer === 404 ? undefined : answer;
  },
  write: (api, values, id) => api("PATCH", pathOf(id), values),
});
const described = {
  edit: { description: "second" },
  created: { description: "first" },
  updated: { description: "second" },
  drifted: { description: "by hand" },
  identity: ({ id }) => id,
};
const inRepository = {
  parent: { owner: "org", repo: ["repo", "name"] },
  importId: (id) => `acme,site,${id}`,
};
const HEADER = "Bearer hook-header-secret";

export const GITEA_KINDS = {
  org: {
    type: "Organization",
    inputs: { username: "acme", fullName: "Acme", description: "first" },
    ...described,
    ...at(() => "/orgs/acme"),
  },
  team: {
    type: "Team",
    parent: { org: "org" },
    inputs: {
      name: "writers",
      description: "first",
      unitsMap: { "repo.code": "write", "repo.issues": "read" },
    },
    ...described,
    ...at((id) => `/teams/${id}`),
  },
  repo: {
    type: "Repository",
    parent: { org: "org" },
    inputs: { name: "site", description: "first", autoInit: true, hasWiki: false },
    importId: () => "acme,site",
    ...described,
    ...at(() => "/repos/acme/site"),
    created: { description: "first", empty: false, has_wiki: false },
  },
  label: {
    type: "Label",
    inputs: { name: "bug", color: "#ff0000", description: "first" },
    ...inRepository,
    ...described,
    ...at((id) => `/repos/acme/site/labels/${id}`),
  },
  hook: {
    type: "Webhook",
    inputs: {
      type: "gitea",
      active: false,
      events: ["release", "create"],
      branchFilter: "main",
      authorizationHeader: HEADER,
      config: { url: "http://127.0.0.1:9/hook", content_type: "json" },
    },
    edit: { branchFilter: "release/*" },
    ...inRepository,
    ...at((id) => `/repos/acme/site/hooks/${id}`),
    created: { branch_filter: "main", authorization_header: HEADER },
    updated: { branch_filter: "release/*", authorization_header: HEADER },
    drifted: { branch_filter: "other" },
    identity: ({ id }) => id,
    secrets: () => [HEADER],
  },
};
