# For the Swagger document of PowerDNS Authoritative Server 4.7.
name: powerdns
provider: { parallel: 1 }
resources:
  Zone:
    path: /servers/{server_id}/zones
    update: PUT /servers/{server_id}/zones/{zone_id}
    updates: partial
    fields: { rrsets: { drop: true }, nameservers: { output: never } }
  Record:
    itemOf: /servers/{server_id}/zones/{zone_id}
    list: rrsets
    id: [name, type]
    merges: { put: { changetype: REPLACE }, remove: { changetype: DELETE } }
    fields: { records: { set: true } }
  TsigKey: { path: "/servers/{server_id}/tsigkeys", replaceOn: [algorithm], deleteBeforeReplace: true }
