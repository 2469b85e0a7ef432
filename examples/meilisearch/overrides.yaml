# For the OpenAPI document of Meilisearch 1.5.
name: meilisearch
defaults:
  task: { request: "GET /tasks/{taskUid}", field: status, ready: [succeeded], failed: [failed, canceled] }
resources:
  Index: /indexes
  Key: { path: /keys, replaceOn: [actions, indexes, expiresAt] }
  Settings:
    path: /indexes/{indexUid}/settings
    fields:
      filterableAttributes: { set: true }
      sortableAttributes: { set: true }
      stopWords: { set: true }
  RankingRules: /indexes/{indexUid}/settings/ranking-rules
