name: acme
resources:
  Task:
    path: /projects/{projectId}/tasks
    fields:
      title: { name: summary }
  Invite: { path: /invites, id: token }
  Account:
    path: /accounts
    fields:
      recovery_code: { secret: true, masked: true }
