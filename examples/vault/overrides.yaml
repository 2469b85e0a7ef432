# For the document that Vault serves at /v1/sys/internal/specs/openapi.
name: vault
defaults: { unwrap: data }
resources:
  Policy: /sys/policies/acl/{name}
  User: { path: "/auth/userpass/users/{username}", update: "POST /auth/userpass/users/{username}" }
  AppRole: { path: "/auth/approle/role/{role_name}", update: "POST /auth/approle/role/{role_name}" }
  PkiRole: { path: "/pki/roles/{name}", update: "POST /pki/roles/{name}", updates: whole }
  Mount:
    path: /sys/mounts/{path}
    goneOn: [{ status: 400, bodyIncludes: No secret engine mount }]
    actions: [{ on: [description], request: "POST /sys/mounts/{path}/tune", body: [description] }]
  Secret:
    path: /secret/data/{path}
    update: POST /secret/data/{path}
    fields: { path: { keepSlashes: true } }
