# yaml-language-server: $schema=../../schemas/overrides.schema.json
# For the document that Gitea serves at /swagger.v1.json.
name: gitea
resources:
  # The PATCH of an organisation or a webhook resets the fields that it leaves out.
  Organization: { path: /orgs, updates: whole }
  Team:
    path: /orgs/{org}/teams
    fields:
      org: { readAt: organization.username }
      units: { set: true }
  Repository:
    path: /orgs/{org}/repos
    fields:
      org: { readAt: owner.login }
  Label: /repos/{owner}/{repo}/labels
  Webhook:
    path: /repos/{owner}/{repo}/hooks
    updates: whole
    replaceOn: [type]
    fields:
      events: { set: true }
