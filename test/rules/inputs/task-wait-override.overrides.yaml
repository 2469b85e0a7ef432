resources:
  {
    Index:
      {
        path: /indexes,
        wait: { request: "GET /tasks/{taskUid}", field: status, ready: [succeeded], failed: [failed] },
      },
  }
