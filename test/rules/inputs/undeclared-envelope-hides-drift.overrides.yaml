resources: { Policy: { path: "/policies/{name}", read: { request: "GET /policies/{name}", unwrap: data } } }
