openapi: 3.0.3
info: { title: Acme, version: "1" }
paths:
  /articles:
    post:
      requestBody: { content: { application/json: { schema: { $ref: "#/components/schemas/Input" } } } }
      responses:
        "201":
          {
            description: Created,
            content: { application/json: { schema: { $ref: "#/components/schemas/Item" } } },
          }
  /articles/{id}:
    parameters: [{ name: id, in: path, required: true, schema: { type: string } }]
    get:
      responses:
        "200":
          {
            description: OK,
            content: { application/json: { schema: { $ref: "#/components/schemas/Item" } } },
          }
    put:
      requestBody: { content: { application/json: { schema: { $ref: "#/components/schemas/Update" } } } }
      responses:
        "200":
          {
            description: OK,
            content: { application/json: { schema: { $ref: "#/components/schemas/Item" } } },
          }
    delete:
      parameters: [{ name: version, in: query, required: true, schema: { type: integer } }]
      responses:
        "204": { description: Deleted }
components:
  schemas:
    Input:
      type: object
      required: [title]
      properties:
        title: { type: string }
    Update:
      type: object
      required: [title, version]
      properties:
        title: { type: string }
        version: { type: integer, description: The version that was last read. }
    Item:
      type: object
      properties:
        id: { type: string }
        title: { type: string }
        version: { type: integer }
