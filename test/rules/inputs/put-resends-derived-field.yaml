openapi: 3.0.3
info: { title: Acme, version: "1" }
paths:
  /grants:
    post:
      requestBody: { content: { application/json: { schema: { $ref: "#/components/schemas/Item" } } } }
      responses:
        "201":
          {
            description: Created,
            content: { application/json: { schema: { $ref: "#/components/schemas/Item" } } },
          }
  /grants/{id}:
    parameters: [{ name: id, in: path, required: true, schema: { type: string } }]
    get:
      responses:
        "200":
          {
            description: OK,
            content: { application/json: { schema: { $ref: "#/components/schemas/Item" } } },
          }
    put:
      requestBody: { content: { application/json: { schema: { $ref: "#/components/schemas/Item" } } } }
      responses:
        "200":
          {
            description: OK,
            content: { application/json: { schema: { $ref: "#/components/schemas/Item" } } },
          }
    delete:
      responses:
        "204": { description: Deleted }
components:
  schemas:
    Item:
      type: object
      required: [role]
      properties:
        id: { type: string, readOnly: true }
        role: { type: string }
        email: { type: string, description: Who gets the role. Give this or user_id. }
        user_id: { type: string, description: Who gets the role. Give this or email. }
