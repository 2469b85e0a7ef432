# yaml-language-server: $schema=../overrides.schema.json
#
# Linode's API under the names of @pulumi/linode, from any of the documents 4.151.1, 4.176.0, 4.189.0 and
# 4.215.0. `since` and `until` name the first and last of these four that has something.
#
# Every input that a PUT cannot change is under `actions`, `replaceOn` or `createOnly`. The exceptions are
# parents, and the inputs of a resource with no update, which always replace.
name: linode

provider:
  url: https://api.linode.com
  basePath: /{apiVersion}
  settings:
    apiVersion: { default: v4, env: [LINODE_API_VERSION], description: "The API's version: v4 or v4beta." }
    caCert: { env: [LINODE_CA] }
  retryOn:
    - { status: 400, bodyIncludes: Linode busy. } # A Linode runs one job at a time.

defaults:
  infer: [] # Only what is listed here, so that no name depends on the document.
  updates: partial # A PUT keeps the fields that it leaves out.
  typeNames: path
  filters: true
  stripFromDocs:
    - '<<LB>>[\s\S]*' # Notes on Linode's own CLI.
    - "__(Read-only|Write-only|Filterable|Enum)__,? ?"
    - '\[(?=[^\]]*\]\(ref:)|\]\(ref:[^)]*\)' # Links that work only on Linode's site.

x-shared:
  - &string { type: string }
  - &integer { type: integer }
  - &strings { type: array, items: *string }
  - &map { type: object, additionalProperties: *string }
  - &since176 { since: 4.176.0 }
  - &since189 { since: 4.189.0 }
  - &since215 { since: 4.215.0 }
  - &parent { schema: *integer } # 4.215.0 makes every id in a path a string.
  - &keep { clear: keep } # Removing the input leaves the object's value as it is.
  - &tags { set: true, ignoreCase: true, output: always }
  - &secret { secret: true }
  - &public { secret: false } # Its name, or its being write-only, would make it secret.
  - &once { secret: true, masked: true } # Later reads show a stand-in.
  - &added { add: true, input: optional, output: always, clear: keep } # The API has it, but not every document.

resources:
  # Kubernetes

  LkeNodePool:
    path: /lke/clusters/{clusterId}/pools
    wait: { field: nodes.status, pending: [not_ready] }
    timeouts: { create: 35m, update: 40m }
    replaceOn: [type]
    updatable: [tags, labels, taints, k8s_version, update_strategy]
    atLeastOneOf: [[count, autoscaler]]
    fields:
      clusterId: *parent
      count: { name: nodeCount, output: always, defaultFrom: autoscaler.min, clear: keep }
      # Reads always show one, disabled or not. The API checks the bounds of a disabled one, and discards them.
      autoscaler: { enabledBy: enabled, output: maybe, clear: { enabled: false, min: 1, max: 1 } }
      autoscaler.min: { output: maybe }
      autoscaler.max: { output: maybe }
      tags: *tags
      # 4.189.0 calls this an object with the fields key and value.
      labels: &labels { add: true, input: optional, output: always, schema: *map }
      # 4.189.0 forbids the empty list, which is how taints are cleared.
      taints: &taints
        add: true
        input: optional
        output: maybe
        set: true
        schema:
          type: array
          items:
            required: [effect, key, value]
            properties: { effect: *string, key: *string, value: *string }
      k8s_version: { <<: *added, schema: *string, description: For enterprise clusters only. }
      update_strategy: { <<: *added, schema: *string, description: For enterprise clusters only. }
      disk_encryption: { add: true, schema: *string, input: none }
      nodes.instance_id: { schema: *integer, output: always } # Documented as a string.
      nodes.status: { schema: *string }
      disks: { drop: true }
      label: { drop: true, since: 4.215.0 }

  LkeCluster:
    path: /lke/clusters
    # The cluster says "ready" at once, minutes before it can be reached.
    wait: { request: "GET /lke/clusters/{id}/kubeconfig", field: kubeconfig }
    timeouts: { create: 35m, update: 40m }
    replaceOn: [region, tier, apl_enabled]
    createOnly: [node_pools, stack_type, subnet_id, vpc_id]
    reads:
      - &kubeconfig
        request: GET /lke/clusters/{id}/kubeconfig
        fields: { kubeconfig: kubeconfig }
        absentOn: [503]
      - &endpoints
        request: GET /lke/clusters/{id}/api-endpoints
        fields: { api_endpoints: data.endpoint }
        absentOn: [503]
    fields:
      # The first pools. They are never read back, so the cluster does not fight with LkeNodePools.
      node_pools: { name: pools, typeName: LkeClusterPool, output: never }
      node_pools.autoscaler: { enabledBy: enabled }
      node_pools.labels: *labels
      node_pools.taints: *taints
      control_plane: *keep # High availability cannot be turned off.
      control_plane.acl: { clear: { enabled: false }, since: 4.189.0 }
      kubeconfig: { secret: true, output: always }
      status: { add: true, schema: *string }
      tags: *tags
      tier: { <<: *added, schema: *string }
      apl_enabled: { <<: *added, schema: { type: boolean } }
      stack_type: *since215
      subnet_id: *since215
      vpc_id: *since215

  # Compute

  Instance:
    path: /linode/instances
    wait: &idle { field: status, ready: [running, offline] }
    waitUntilGone: true
    timeouts: { create: 15m, update: 1h }
    replaceOn:
      - image
      - backup_id
      - stackscript_id
      - stackscript_data
      - authorized_keys
      - authorized_users
      - metadata
      - disk_encryption
      - interface_generation
      - network_helper
    # None of these is worth a server's disks. FirewallDevice, InstanceConfig, InstanceIp and
    # PlacementGroupAssignment change most of them.
    createOnly: [root_pass, swap_size, firewall_id, interfaces, private_ip, placement_group]
    actions:
      - on: [region]
        request: POST /linode/instances/{id}/migrate
        body: [region]
        wait: [{ field: region, ready: [$region] }, *idle]
      - on: [type]
        request: POST /linode/instances/{id}/resize
        body: { type: $type, allow_auto_disk_resize: false } # A grown disk would bar the way back.
        wait: [{ field: type, ready: [$type] }, *idle]
      - { on: [backups_enabled], when: has, request: "POST /linode/instances/{id}/backups/enable" }
      - { on: [backups_enabled], when: had, request: "POST /linode/instances/{id}/backups/cancel" }
      - on: [booted]
        when: has
        request: POST /linode/instances/{id}/boot
        wait: { field: status, ready: [running] }
      - on: [booted]
        when: had
        request: POST /linode/instances/{id}/shutdown
        wait: { field: status, ready: [offline] }
    fields:
      label: *keep
      image: { masked: true } # A rebuild elsewhere must not lead to a replacement.
      root_pass: *secret
      stackscript_data: { schema: *map, secret: true }
      authorized_keys: *public
      authorized_users: *public
      # Cancelling deletes every backup, so it takes an explicit false.
      backups_enabled: { readAt: backups.enabled, output: always, clear: keep }
      booted: { <<: [*public, *keep], readAt: status, trueFor: [running, booting, rebooting], output: always }
      watchdog_enabled: { clear: true }
      disk_encryption: { <<: *added, schema: *string }
      ipv4: { name: ipv4s }
      tags: *tags
      metadata: { secret: true, since: 4.176.0 }
      firewall_id: *since176
      placement_group: *since189
      interface_generation: { clear: keep, since: 4.215.0 }
      network_helper: *since215

  InstanceConfig:
    path: /linode/instances/{linodeId}/configs
    fields: { linodeId: *parent, kernel: *keep, root_device: *keep, memory_limit: { clear: 0 } }

  InstanceDisk:
    path: /linode/instances/{linodeId}/disks
    wait: &diskReady { field: status, ready: [ready] }
    waitUntilGone: true
    replaceOn: [filesystem, image, stackscript_id, stackscript_data, authorized_keys, authorized_users]
    createOnly: [root_pass]
    actions:
      - on: [size]
        request: POST /linode/instances/{linodeId}/disks/{id}/resize
        body: [size]
        wait: [{ field: size, ready: [$size] }, *diskReady]
    fields:
      linodeId: *parent
      label: *keep
      root_pass: *secret
      stackscript_data: { schema: *map, secret: true }
      authorized_keys: *public
      authorized_users: *public

  Image:
    path: /images
    wait: { field: status, ready: [available] }
    timeouts: { create: 30m }
    replaceOn: [disk_id, cloud_init]
    fields:
      label: *keep
      cloud_init: *since176
      tags: { <<: *tags, since: 4.189.0 }
      regions: { name: replications, since: 4.189.0 }

  StackScript:
    path: /linode/stackscripts
    fields: { images: { set: true }, is_public: *keep } # A public script cannot be made private.

  PlacementGroup:
    path: /placement/groups
    since: 4.189.0
    replaceOn: [region, placement_group_type, placement_group_policy]
    fields: { placement_group_policy: { default: strict } }

  PlacementGroupAssignment:
    since: 4.189.0
    create: { request: "POST /placement/groups/{placementGroupId}/assign", body: { linodes: [$linode_id] } }
    read: none
    update: none
    delete: { request: "POST /placement/groups/{placementGroupId}/unassign", body: { linodes: [$linode_id] } }
    id: linode_id
    deleteBeforeReplace: true # A Linode is in one group at a time.
    fields:
      placementGroupId: *parent
      linode_id: { add: true, schema: *integer, input: required }
      id: { drop: true } # The answer is the group.

  # Storage

  Volume:
    path: /volumes
    wait: { field: status, ready: [active], failed: [contact_support] }
    timeouts: { create: 15m }
    replaceOn: [region, encryption]
    createOnly: [config_id]
    atLeastOneOf: [[region, linode_id]]
    actions:
      - { on: [size], when: has, request: "POST /volumes/{id}/resize", body: [size] }
      # The status stays "active" while it moves, and an attached volume cannot be deleted.
      - on: [linode_id]
        when: had
        beforeDelete: true
        request: POST /volumes/{id}/detach
        wait: { field: linode_id, ready: [null] }
      - on: [linode_id]
        when: has
        request: POST /volumes/{id}/attach
        body: [linode_id, config_id]
        wait: { field: linode_id, ready: [$linode_id] }
    fields:
      region: *keep
      size: *keep
      tags: *tags
      encryption: { <<: *added, schema: *string } # The documented default, "disabled", is out of date.

  ObjectStorageBucket:
    create: POST /object-storage/buckets
    read: GET /object-storage/buckets/{region}/{label}
    update: none
    delete: DELETE /object-storage/buckets/{region}/{label}
    id: [region, label]
    replaceOn: [region, label, endpoint_type, s3_endpoint]
    actions:
      - on: [acl, cors_enabled]
        request: POST /object-storage/buckets/{region}/{label}/access
        body: [acl, cors_enabled]
    fields:
      # The API has replaced the older documents' clusters with regions.
      region: { add: true, schema: *string, input: required }
      cluster: { input: none }
      acl: { output: never, clear: private }
      cors_enabled: { output: never }
      endpoint_type: *since215
      s3_endpoint: { clear: keep, since: 4.215.0 }

  ObjectStorageKey:
    path: /object-storage/keys
    replaceOn: [bucket_access]
    fields:
      label: { input: required }
      bucket_access: { name: bucketAccesses, set: true, clear: [] }
      # Sent as ids, and read as objects.
      regions: { schema: *strings, readAt: regions.id, set: true, clear: keep, since: 4.189.0 }
      access_key: *public
      secret_key: *once

  # Databases. The API has one kind per engine, which the official package offers under two names.

  DatabaseMysqlV2: &mysql
    path: /databases/mysql/instances
    wait: { field: status, ready: [active], failed: [failed] }
    timeouts: { create: 75m, update: 1h }
    replaceOn: [region]
    createOnly: [engine, encrypted, ssl_connection, replication_type, fork.source, fork.restore_time]
    updatable: [type, cluster_size]
    reads: &mysqlReads # Only an active database answers these.
      - request: GET /databases/mysql/instances/{id}/credentials
        fields: &root { root_username: username, root_password: password }
        absentOn: [400]
      - request: GET /databases/mysql/instances/{id}/ssl
        fields: &ca { ca_cert: ca_certificate }
        absentOn: [400]
    fields: &database
      engine: { name: engineId, output: never } # Sent as "mysql/8", and read as "mysql".
      engine_name: { name: engine, add: true, schema: *string, readAt: engine }
      allow_list: { name: allowLists, set: true }
      cluster_size: *keep
      version: *keep
      hosts.primary: { lift: true, name: hostPrimary }
      hosts.secondary: { lift: true, name: hostSecondary }
      hosts: { drop: true }
      fork.source: { lift: true, name: forkSource, input: optional, since: 4.215.0 }
      fork.restore_time: { lift: true, name: forkRestoreTime, since: 4.215.0 }
      fork: { drop: true, since: 4.215.0 }
      root_username: *secret
      root_password: *secret
      ca_cert: *secret
      replication_type: { until: 4.189.0 }
  DatabaseMysql: { <<: *mysql, deprecated: Use DatabaseMysqlV2. }

  DatabasePostgresqlV2: &postgresql
    <<: *mysql
    path: /databases/postgresql/instances
    createOnly:
      - engine
      - encrypted
      - ssl_connection
      - replication_type
      - replication_commit_type
      - fork.source
      - fork.restore_time
    reads: &postgresqlReads
      - { request: "GET /databases/postgresql/instances/{id}/credentials", fields: *root, absentOn: [400] }
      - { request: "GET /databases/postgresql/instances/{id}/ssl", fields: *ca, absentOn: [400] }
    fields:
      <<: *database
      replication_commit_type: { schema: *string, until: 4.189.0 } # 4.189.0 has true and false for on and off.
  DatabasePostgresql: { <<: *postgresql, deprecated: Use DatabasePostgresqlV2. }

  # Networking

  Domain:
    path: /domains
    replaceOn: [type]
    fields: { axfr_ips: { set: true }, master_ips: { set: true }, soa_email: *keep, tags: *tags }

  DomainRecord:
    path: /domains/{domainId}/records
    replaceOn: [type]
    fields:
      domainId: *parent
      type: { name: recordType }
      name: { schema: *string } # Empty at the zone's apex, which the document forbids.
      target: { input: required }
      ttl_sec: { clear: 0 }
      priority: { clear: 0 }

  Firewall:
    path: /networking/firewalls
    createOnly: [devices.linodes, devices.nodebalancers] # FirewallDevice changes these.
    actions:
      # This replaces both directions, so all four are sent.
      - on: [rules.inbound, rules.inbound_policy, rules.outbound, rules.outbound_policy]
        request: PUT /networking/firewalls/{id}/rules
        body:
          inbound: $rules.inbound
          inbound_policy: $rules.inbound_policy
          outbound: $rules.outbound
          outbound_policy: $rules.outbound_policy
    fields:
      # No document describes the rules of a new firewall.
      rules.inbound: &rules
        lift: true
        name: inbounds
        schema:
          type: array
          items:
            required: [action, protocol, addresses]
            properties:
              action: *string
              protocol: *string
              ports: *string
              label: *string
              description: *string
              addresses: { properties: { ipv4: *strings, ipv6: *strings } }
      rules.outbound: { <<: *rules, name: outbounds }
      rules.inbound_policy: &policy { lift: true, add: true, schema: *string, input: required }
      rules.outbound_policy: *policy
      rules: { drop: true }
      devices.linodes: { lift: true, set: true }
      devices.nodebalancers: { lift: true, set: true, since: 4.176.0 }
      devices: { drop: true }
      status: { clear: enabled }
      tags: *tags

  FirewallDevice:
    path: /networking/firewalls/{firewallId}/devices
    create:
      request: POST /networking/firewalls/{firewallId}/devices
      body: { id: $entity_id, type: $type } # The id that comes back is the device's, not this one.
    deleteBeforeReplace: true # A service has one firewall at a time.
    fields:
      firewallId: *parent
      entity_id: { add: true, schema: *integer, input: required, readAt: entity.id }
      type: { name: entityType, default: linode, readAt: entity.type }

  NodeBalancer:
    path: /nodebalancers
    replaceOn: [region]
    createOnly: [firewall_id, vpcs] # A replacement would change its addresses.
    updatable: [client_udp_sess_throttle]
    fields:
      label: *keep
      client_conn_throttle: { clear: 0 }
      client_udp_sess_throttle: { <<: *added, schema: *integer, clear: 0 }
      configs: { drop: true } # NodeBalancerConfig manages these.
      tags: { <<: *tags, add: true, schema: *strings, input: optional }
      firewall_id: *since176
      vpcs: *since215

  NodeBalancerConfig:
    path: /nodebalancers/{nodebalancerId}/configs
    # The update in 4.215.0 has only UDP's fields, values and defaults.
    updatable:
      [protocol, algorithm, stickiness, check_passive, cipher_suite, proxy_protocol, ssl_cert, ssl_key]
    fields:
      stickiness: { clear: none }
      check_passive: { clear: true }
      check_interval: *keep
      ssl_cert: *once
      ssl_key: *once
      nodes: { drop: true, since: 4.215.0 } # NodeBalancerNode manages these.

  NodeBalancerNode:
    path: /nodebalancers/{nodebalancerId}/configs/{configId}/nodes
    updatable: [mode]

  Vpc:
    path: /vpcs
    since: 4.176.0
    replaceOn: [region]
    fields: { subnets: { drop: true } } # VpcSubnet manages these.

  VpcSubnet:
    path: /vpcs/{vpcId}/subnets
    since: 4.176.0
    replaceOn: [ipv4]
    fields: { vpcId: *parent }

  NetworkingIp:
    path: /networking/ips
    delete: DELETE /linode/instances/{linode_id}/ips/{address}
    id: address
    replaceOn: [public, type]
    createOnly: [linode_id] # NetworkingIpAssignment moves an address.
    fields: &ip
      type: { default: ipv4 }
      public: { default: true }
      rdns: { input: optional, clear: null }

  InstanceIp:
    path: /linode/instances/{linodeId}/ips
    id: address
    replaceOn: [public, type]
    fields: { linodeId: *parent, <<: *ip }

  Rdns:
    create: &setRdns PUT /networking/ips/{address}
    read: GET /networking/ips/{address}
    update: *setRdns
    delete: { request: *setRdns, body: { rdns: null } }
    adopt: true

  InstanceSharedIps:
    create: &share POST /networking/ips/share
    read: GET /linode/instances/{linode_id}/ips
    update: none
    delete: { request: *share, body: { linode_id: $linode_id, ips: [] } }
    id: linode_id
    adopt: true
    replaceOn: [linode_id]
    actions: [{ on: [ips], request: *share, body: [linode_id, ips] }]
    fields:
      ips: { name: addresses, set: true, readAt: ipv4.shared.address }
      ipv4: { drop: true }
      ipv6: { drop: true }

  NetworkingIpAssignment: { create: POST /networking/ips/assign, read: none, update: none, delete: none }

  Ipv6Range:
    path: /networking/ipv6/ranges
    id: range
    createOnly: [linode_id, route_target] # NetworkingIpAssignment moves a range.
    atLeastOneOf: [[linode_id, route_target]]
    fields:
      range: { idUpTo: / } # A create answers "2001:db8::/64", and the path takes no length.
      prefix_length: { readAt: prefix }

  # Account

  AccountSettings:
    create: PUT /account/settings
    read: GET /account/settings
    update: PUT /account/settings
    delete: none
    adopt: true
    fields: { backups_enabled: *keep, network_helper: *keep }

  User:
    path: /account/users
    id: username
    fields: { restricted: *keep } # Dropping the input must not hand over the account.

  SshKey:
    path: /profile/sshkeys
    replaceOn: [ssh_key]
    fields: { label: { input: required }, ssh_key: { <<: *public, input: required } }

  Token:
    path: /profile/tokens
    replaceOn: [scopes, expiry]
    fields:
      scopes: { input: required } # Without it, the token could do all that its maker can.
      label: *keep
      token: *once

functions:
  getAccount: /account
  getAccountAvailabilities: { path: /account/availability, into: availabilities, since: 4.176.0 }
  getAccountAvailability:
    path: /account/availability/{region}
    since: 4.176.0
    fields: { available: { name: availables, since: 4.189.0 }, unavailable: { name: unavailables } }
  getAccountLogin: /account/logins/{id}
  getAccountLogins: { path: /account/logins, into: logins }
  getAccountSettings: /account/settings
  getChildAccount: { path: "/account/child-accounts/{euuid}", since: 4.176.0 }
  getChildAccounts: { path: /account/child-accounts, into: childAccounts, since: 4.176.0 }
  getProfile: /profile
  getSshKey: { path: /profile/sshkeys, findBy: [id, label] }
  getSshkeys: { path: /profile/sshkeys, into: sshkeys }
  getUser: { path: /account/users, findBy: [username] } # 4.176.0 misdescribes the read of one.
  getUsers: { path: /account/users, into: users }

  getDatabaseEngines: { path: /databases/engines, into: engines }
  getDatabases: { path: /databases/instances, into: databases }
  getDatabaseMysql: &getMysql { path: "/databases/mysql/instances/{id}", reads: *mysqlReads }
  getDatabaseMysqlV2: *getMysql
  getDatabaseMysqlBackups:
    path: /databases/mysql/instances/{databaseId}/backups
    into: backups
    until: 4.189.0
  getDatabaseMysqlConfig: { path: /databases/mysql/config, since: 4.215.0 }
  getDatabasePostgresql: &getPostgresql
    path: /databases/postgresql/instances/{id}
    reads: *postgresqlReads
  getDatabasePostgresqlV2: *getPostgresql
  getDatabasePostgresqlConfig: { path: /databases/postgresql/config, since: 4.215.0 }

  getDomain: { path: /domains, findBy: [id, domain] }
  getDomains: { path: /domains, into: domains }
  getDomainRecord:
    path: /domains/{domainId}/records
    findBy: [id, name]
    fields: { type: { name: type } }
  getDomainZonefile: { path: "/domains/{domainId}/zone-file", into: zoneFiles }

  getImage: /images/{id}
  getImages: { path: /images, into: images }
  getInstances: { path: /linode/instances, into: instances }
  getInstanceBackups:
    path: /linode/instances/{linodeId}/backups
    fields: { automatic: { name: automatics } }
  getInstanceNetworking: /linode/instances/{linodeId}/ips
  getInstanceType: /linode/types/{id}
  getInstanceTypes: { path: /linode/types, into: types }
  getKernel: /linode/kernels/{id}
  getKernels: { path: /linode/kernels, into: kernels }
  getPlacementGroup: { path: "/placement/groups/{id}", since: 4.189.0 }
  getPlacementGroups: { path: /placement/groups, into: placementGroups, since: 4.189.0 }
  getRegion: /regions/{id}
  getRegions: { path: /regions, into: regions }
  getStackScript: /linode/stackscripts/{id}
  getStackScripts: { path: /linode/stackscripts, into: stackscripts }

  getLkeCluster:
    path: /lke/clusters/{id}
    reads: [*kubeconfig, *endpoints]
  getLkeClusters: { path: /lke/clusters, into: lkeClusters }
  # Not in the official package. It gives the ids by which a cluster's first pools are imported.
  getLkeNodePools: { path: "/lke/clusters/{clusterId}/pools", into: pools }
  getLkeTypes: { path: /lke/types, into: types, since: 4.189.0 }
  getLkeVersion: /lke/versions/{id}
  getLkeVersions: { path: /lke/versions, into: versions }

  getFirewall: /networking/firewalls/{id}
  getFirewalls: { path: /networking/firewalls, into: firewalls }
  getIpv6Range: /networking/ipv6/ranges/{range}
  getIpv6Ranges: { path: /networking/ipv6/ranges, into: ranges }
  getNbTypes: { path: /nodebalancers/types, into: types, since: 4.189.0 }
  getNetworkingIp: /networking/ips/{address}
  getNetworkingIps: { path: /networking/ips, into: ipAddresses }
  getNetworkTransferPrices: { path: /network-transfer/prices, into: types, since: 4.189.0 }
  getNodeBalancer: /nodebalancers/{id}
  getNodebalancers: { path: /nodebalancers, into: nodebalancers }
  getNodeBalancerConfig: /nodebalancers/{nodebalancerId}/configs/{id}
  getNodebalancerConfigs: # 4.215.0 describes the answer as one config.
    path: /nodebalancers/{nodebalancerId}/configs
    listAt: data
    paging: { kind: page, parameter: page, pagesAt: pages }
    into: nodebalancerConfigs
  getNodeBalancerNode: /nodebalancers/{nodebalancerId}/configs/{configId}/nodes/{id}
  getVlans: { path: /networking/vlans, into: vlans }
  getVpc: { path: "/vpcs/{id}", since: 4.176.0 }
  getVpcs: { path: /vpcs, into: vpcs, since: 4.176.0 }
  getVpcIps: { path: /vpcs/ips, into: vpcIps, since: 4.176.0 }
  getVpcSubnet: { path: "/vpcs/{vpcId}/subnets/{id}", since: 4.176.0 }
  getVpcSubnets: { path: "/vpcs/{vpcId}/subnets", into: vpcSubnets, since: 4.176.0 }

  getLinodeObjectStorageBucket: /object-storage/buckets/{region}/{label}
  getObjectStorageCluster: /object-storage/clusters/{id}
  getObjectStorageEndpoints: { path: /object-storage/endpoints, into: endpoints, since: 4.215.0 }
  getObjectStorageQuota: { path: "/object-storage/quotas/{quotaId}", since: 4.215.0 }
  getObjectStorageQuotas: { path: /object-storage/quotas, into: quotas, since: 4.215.0 }
  getVolume: /volumes/{id}
  getVolumes: { path: /volumes, into: volumes }
  getVolumeTypes: { path: /volumes/types, into: types, since: 4.189.0 }
