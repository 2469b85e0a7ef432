# The API that server.ts serves. The recordings depend on it, so add to it and change nothing.
openapi: 3.0.3
info: { title: Acme, version: "1" }
x-gone: &gone { responses: { "204": { description: Deleted } } }
x-bodies:
  - &project { content: { application/json: { schema: { $ref: "#/components/schemas/Project" } } } }
  - &task { content: { application/json: { schema: { $ref: "#/components/schemas/Task" } } } }
  - &team { content: { application/json: { schema: { $ref: "#/components/schemas/Team" } } } }
  - &bucket { content: { application/json: { schema: { $ref: "#/components/schemas/Bucket" } } } }
  - &settings { content: { application/json: { schema: { $ref: "#/components/schemas/Settings" } } } }
  - &account { content: { application/json: { schema: { $ref: "#/components/schemas/Account" } } } }
  - &invite { content: { application/json: { schema: { $ref: "#/components/schemas/Invite" } } } }
  - &domain { content: { application/json: { schema: { $ref: "#/components/schemas/Domain" } } } }
  - &machine { content: { application/json: { schema: { $ref: "#/components/schemas/Machine" } } } }
  - &policy { content: { application/json: { schema: { $ref: "#/components/schemas/Policy" } } } }
paths:
  /projects:
    post: { requestBody: *project, responses: { "201": { description: OK, <<: *project } } }
  /projects/{projectId}:
    parameters: [{ name: projectId, in: path, required: true, schema: { type: integer } }]
    get: { responses: { "200": { description: OK, <<: *project } } }
    patch: { requestBody: *project, responses: { "200": { description: OK, <<: *project } } }
    delete: *gone
  /projects/{projectId}/tasks:
    parameters: [{ name: projectId, in: path, required: true, schema: { type: integer } }]
    post: { requestBody: *task, responses: { "201": { description: OK, <<: *task } } }
  /projects/{projectId}/tasks/{taskId}:
    parameters:
      - { name: projectId, in: path, required: true, schema: { type: integer } }
      - { name: taskId, in: path, required: true, schema: { type: integer } }
    get: { responses: { "200": { description: OK, <<: *task } } }
    patch: { requestBody: *task, responses: { "200": { description: OK, <<: *task } } }
    delete: *gone
  /teams:
    post: { requestBody: *team, responses: { "201": { description: OK, <<: *team } } }
  /teams/{name}:
    parameters: [{ name: name, in: path, required: true, schema: { type: string } }]
    get: { responses: { "200": { description: OK, <<: *team } } }
    patch: { requestBody: *team, responses: { "200": { description: OK, <<: *team } } }
    delete: *gone
  /buckets/{name}:
    parameters: [{ name: name, in: path, required: true, schema: { type: string } }]
    get: { responses: { "200": { description: OK, <<: *bucket } } }
    put: { requestBody: *bucket, responses: { "200": { description: OK, <<: *bucket } } }
    delete: *gone
  /settings:
    get: { responses: { "200": { description: OK, <<: *settings } } }
    put: { requestBody: *settings, responses: { "200": { description: OK, <<: *settings } } }
  /accounts:
    post: { requestBody: *account, responses: { "201": { description: OK, <<: *account } } }
  /accounts/{accountId}:
    parameters: [{ name: accountId, in: path, required: true, schema: { type: string } }]
    get: { responses: { "200": { description: OK, <<: *account } } }
    patch: { requestBody: *account, responses: { "200": { description: OK, <<: *account } } }
    delete: *gone
  /invites:
    post: { requestBody: *invite, responses: { "201": { description: OK, <<: *invite } } }
  /invites/{token}:
    parameters: [{ name: token, in: path, required: true, schema: { type: string } }]
    get: { responses: { "200": { description: OK, <<: *invite } } }
    patch: { requestBody: *invite, responses: { "200": { description: OK, <<: *invite } } }
    delete: *gone
  /domains:
    post: { requestBody: *domain, responses: { "201": { description: OK, <<: *domain } } }
  /domains/{domainId}:
    parameters: [{ name: domainId, in: path, required: true, schema: { type: integer } }]
    get: { responses: { "200": { description: OK, <<: *domain } } }
    patch: { requestBody: *domain, responses: { "200": { description: OK, <<: *domain } } }
    delete: *gone
  /machines:
    post:
      requestBody:
        content:
          application/json:
            schema: { type: object, properties: { name: { type: string }, size: { type: string } } }
      responses: { "201": { description: OK, <<: *machine } }
  /machines/{machineId}:
    parameters: [{ name: machineId, in: path, required: true, schema: { type: integer } }]
    get: { responses: { "200": { description: OK, <<: *machine } } }
    patch: { requestBody: *machine, responses: { "200": { description: OK, <<: *machine } } }
    delete: *gone
  /policies/{name}:
    parameters: [{ name: name, in: path, required: true, schema: { type: string } }]
    get: { responses: { "200": { description: OK, <<: *policy } } }
    put: { requestBody: *policy, responses: { "200": { description: OK, <<: *policy } } }
    delete: *gone
components:
  schemas:
    Project:
      type: object
      required: [name]
      properties:
        id: { type: integer, readOnly: true }
        name: { type: string }
        note: { type: string }
        created_at: { type: string, format: date-time, readOnly: true }
    Task:
      type: object
      properties:
        id: { type: integer, format: int64, readOnly: true }
        title: { type: string }
        blocker_id: { type: integer, format: int64 }
    Team:
      type: object
      required: [name]
      properties:
        name: { type: string }
        note: { type: string }
    Bucket:
      type: object
      properties:
        note: { type: string }
        quota: { type: integer }
        region: { type: string }
    Settings:
      type: object
      properties:
        theme: { type: string }
        locale: { type: string }
    Account:
      type: object
      properties:
        id: { type: string, readOnly: true }
        note: { type: string }
        password: { type: string, writeOnly: true }
        api_key: { type: string }
        recovery_code: { type: string }
        client_secret: { type: string, readOnly: true }
    Invite:
      type: object
      properties:
        token: { type: string, readOnly: true }
        note: { type: string }
    Domain:
      type: object
      properties:
        id: { type: integer, readOnly: true }
        host: { type: string }
        contact: { type: string }
        ttl: { type: integer }
        resolvers: { type: array, items: { type: string } }
        labels: { type: object, additionalProperties: { type: string } }
        template: { type: string }
        note: { type: string }
    Machine:
      type: object
      properties:
        id: { type: integer, readOnly: true }
        name: { type: string }
        size: { type: string }
        backups: { type: boolean }
        status: { type: string, readOnly: true, enum: [provisioning, running, failed] }
    Policy:
      type: object
      properties:
        rules: { type: string }
        note: { type: string }
