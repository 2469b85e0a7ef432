// Four kinds of Meilisearch object, as scenario.ts describes them.
const at = (path) => ({
  read: (api) => api("GET", path),
  write: (api, values) => api("PATCH", path, values),
});

const RULES = "/indexes/songs/settings/ranking-rules";

export const MEILISEARCH_KINDS = {
  index: {
    type: "Index",
    inputs: { uid: "books", primaryKey: "isbn" },
    edit: { primaryKey: "code" },
    ...at("/indexes/books"),
    created: { primaryKey: "isbn" },
    updated: { primaryKey: "code" },
    drifted: { primaryKey: "other" },
    identity: (index) => index.createdAt,
  },
  // The index of these rules is not the stack's, as the settings below cover their index's rules too.
  rankingRules: {
    type: "RankingRules",
    inferredType: "IndexSettingsRankingRules",
    inputs: { indexUid: "songs", items: ["words", "typo", "sort"] },
    edit: { items: ["sort", "words", "typo"] },
    read: (api) => api("GET", RULES),
    write: (api, rules) => api("PUT", RULES, rules),
    created: ["words", "typo", "sort"],
    updated: ["sort", "words", "typo"],
    drifted: ["typo", "sort", "words"],
    destroyed: ["words", "typo", "proximity", "attribute", "sort", "exactness"],
  },
  settings: {
    type: "Settings",
    inferredType: "IndexSettings",
    parent: { indexUid: "index" },
    // The server sorts the first list.
    inputs: {
      filterableAttributes: ["year", "genre"],
      distinctAttribute: "title",
      pagination: { maxTotalHits: 50 },
    },
    edit: { filterableAttributes: ["year", "author", "genre"], pagination: { maxTotalHits: 80 } },
    ...at("/indexes/books/settings"),
    async read(api) {
      const { filterableAttributes, distinctAttribute, pagination } = await api(
        "GET",
        "/indexes/books/settings",
      );
      return { filterableAttributes, distinctAttribute, pagination };
    },
    created: {
      filterableAttributes: ["genre", "year"],
      distinctAttribute: "title",
      pagination: { maxTotalHits: 50 },
    },
    updated: {
      filterableAttributes: ["author", "genre", "year"],
      distinctAttribute: "title",
      pagination: { maxTotalHits: 80 },
    },
    drifted: { distinctAttribute: "other" },
    destroyed: { filterableAttributes: [], distinctAttribute: null, pagination: { maxTotalHits: 1000 } },
  },
  key: {
    type: "Key",
    inputs: {
      name: "search",
      description: "first",
      actions: ["search"],
      indexes: ["books"],
      expiresAt: null,
    },
    edit: { description: "second" },
    async read(api) {
      const [key, ...twins] = (await api("GET", "/keys")).results.filter(({ name }) => name === "search");
      if (twins.length > 0) throw new Error("The key was made twice.");
      return key;
    },
    write: (api, values, id) => api("PATCH", `/keys/${id}`, values),
    created: { description: "first", actions: ["search"], indexes: ["books"], expiresAt: null },
    updated: { description: "second" },
    drifted: { description: "by hand" },
    identity: (key) => key.uid,
    secrets: ({ key }) => [key],
  },
};
