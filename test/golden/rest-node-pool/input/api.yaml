openapi: 3.0.3
info: { title: Acme Cloud API, version: 2.4.0 }
servers: [{ url: "https://api.acme.test" }]
paths:
  /{apiVersion}/lke/clusters/{clusterId}/pools:
    parameters: &parents
      - &version { name: apiVersion, in: path, required: true, schema: { type: string, enum: [v4, v4beta] } }
      - &cluster { name: clusterId, in: path, required: true, description: The cluster that it belongs to., schema: { type: integer } }
    get:
      summary: Lists a cluster's pools.
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema:
                type: object
                properties:
                  data: { type: array, items: { $ref: "#/components/schemas/Pool" } }
                  page: { type: integer }
                  pages: { type: integer }
    post:
      description: A group of like machines in a cluster.
      requestBody:
        content:
          application/json:
            schema:
              allOf: [{ $ref: "#/components/schemas/PoolSettings" }]
              required: [type, count]
              properties:
                type: { type: string, description: The size of each machine. }
                tags: { type: array, items: { type: string } }
                disks: { type: array, items: { type: integer } }
      responses: &pool
        "200":
          description: The pool.
          content: { application/json: { schema: { $ref: "#/components/schemas/Pool" } } }
  /{apiVersion}/lke/clusters/{clusterId}/pools/{poolId}:
    parameters: [*version, *cluster, { name: poolId, in: path, required: true, schema: { type: integer } }]
    get: { summary: Reads a pool., responses: *pool }
    put:
      requestBody:
        content: { application/json: { schema: { $ref: "#/components/schemas/PoolSettings" } } }
      responses: *pool
    delete:
      responses: { "200": { description: Deleted. } }
  /{apiVersion}/lke/clusters/{clusterId}/pools/{poolId}/recycle:
    post:
      responses: { "200": { description: Started. } }
components:
  schemas:
    PoolSettings:
      type: object
      properties:
        count: { type: integer, minimum: 1, description: How many machines there are. }
        autoscaler:
          type: object
          properties: { enabled: { type: boolean }, min: { type: integer }, max: { type: integer } }
        labels:
          type: object
          properties: { key: { type: string }, value: { type: string } }
        taints:
          type: array
          items:
            type: object
            required: [effect, key, value]
            properties:
              effect: { type: string, enum: [NoSchedule, NoExecute] }
              key: { type: string }
              value: { type: string }
    Pool:
      allOf: [{ $ref: "#/components/schemas/PoolSettings" }]
      properties:
        id: { type: integer, readOnly: true }
        type: { type: string }
        tags: { type: array, items: { type: string } }
        nodes:
          type: array
          readOnly: true
          items:
            type: object
            properties:
              instance_id: { type: string, readOnly: true }
              status: { type: string, readOnly: true, enum: [ready, not_ready] }
