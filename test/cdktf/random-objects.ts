// Built-in objects that are full of empty, false, zero, null and unusually spelt values.
import fc from "fast-check";

const maybe = (...values) => fc.constantFrom(...values, undefined, null);
const some = (required, optional) =>
  fc.record({ ...required, ...optional }, { requiredKeys: Object.keys(required), noNullPrototype: true });
const fixed = fc.constant;
const text = fc.constantFrom(
  "",
  " ",
  "yes",
  "0x10",
  "1e3",
  "~",
  "null",
  "007",
  "${a}",
  "%{b}",
  "a: b",
  "x\n",
  "e\u0301",
  "<<",
);
const flag = maybe(false, true);
const count = maybe(0, 1);
const cpu = fc.constantFrom(0.5, 1, "1000m", "0.1", "100m", "1e0", "0", 0, "+2", "1500m");
const bytes = fc.constantFrom("1.5Gi", "1024Mi", "1Gi", "1e9", "1000M", 1048576, "0.5Ki", "129e6");
const labels = fc.oneof(maybe({}), fc.constantFrom({ a: "" }, { "x.io/y": "1", on: "true" }));
const notes = fc.oneof(
  maybe({}),
  fc.dictionary(fc.constantFrom("a", "b.c", "1", "y"), text, { noNullPrototype: true }),
);

const container = some(
  { name: fixed("c"), image: fixed("app:1") },
  {
    args: fc.oneof(maybe([]), fc.array(text, { maxLength: 2 })),
    workingDir: maybe("", "/w"),
    imagePullPolicy: maybe("Always"),
    stdin: flag,
    tty: flag,
    env: fc
      .array(some({}, { value: fc.oneof(text, maybe()) }), { maxLength: 2 })
      .map((items) => items.map((item, index) => ({ name: `V${index}`, ...item }))),
    ports: fc.tuple(some({ containerPort: fixed(80) }, { hostPort: maybe(0), name: maybe("", "http") })),
    resources: fc.oneof(maybe({}, { requests: {} }), some({}, { limits: some({}, { cpu, memory: bytes }) })),
    volumeMounts: fc.tuple(
      some({ name: fixed("v"), mountPath: fixed("/v") }, { readOnly: flag, subPath: maybe("") }),
    ),
    readinessProbe: some(
      {
        httpGet: some(
          { port: fc.constantFrom(80, "http") },
          { path: maybe("", "/"), httpHeaders: maybe([]) },
        ),
      },
      { initialDelaySeconds: count, timeoutSeconds: count, failureThreshold: count },
    ),
    securityContext: some(
      {},
      {
        allowPrivilegeEscalation: flag,
        privileged: maybe(false),
        readOnlyRootFilesystem: flag,
        runAsUser: count,
        capabilities: maybe({}, { add: [] }),
      },
    ),
  },
);

const podSpec = (more = {}) =>
  some(
    {
      containers: fc.tuple(container),
      volumes: fc.tuple(
        fc.oneof(
          some({ name: fixed("v"), emptyDir: some({}, { medium: maybe(""), sizeLimit: bytes }) }, {}),
          some(
            {
              name: fixed("v"),
              configMap: some(
                { name: fixed("m") },
                { optional: flag, defaultMode: maybe(0, 420), items: maybe([]) },
              ),
            },
            {},
          ),
        ),
      ),
      ...more,
    },
    {
      hostNetwork: maybe(false),
      hostUsers: flag,
      automountServiceAccountToken: flag,
      enableServiceLinks: flag,
      shareProcessNamespace: flag,
      serviceAccountName: maybe("", "app"),
      nodeSelector: labels,
      affinity: maybe({}),
      tolerations: maybe([], [{ operator: "Exists", key: "", value: "" }]),
      terminationGracePeriodSeconds: count,
      securityContext: some(
        {},
        { fsGroup: count, runAsGroup: count, runAsNonRoot: flag, supplementalGroups: maybe([], [0]) },
      ),
    },
  );

const template = (more?) =>
  some(
    {
      metadata: some({ labels: fixed({ app: "a" }) }, { annotations: notes, creationTimestamp: maybe() }),
      spec: podSpec(more),
    },
    {},
  );
const selector = some({ matchLabels: fixed({ app: "a" }) }, { matchExpressions: maybe([]) });

const KINDS = {
  "apps/v1 Deployment": {
    spec: some(
      { selector, template: template() },
      {
        replicas: count,
        paused: flag,
        minReadySeconds: count,
        revisionHistoryLimit: count,
        strategy: maybe({}, { rollingUpdate: { maxSurge: "10%", maxUnavailable: 0 } }),
      },
    ),
  },
  "batch/v1 CronJob": {
    spec: some(
      {
        schedule: fixed("0 3 * * *"),
        jobTemplate: some(
          {
            spec: some(
              { template: template({ restartPolicy: fixed("Never") }) },
              { backoffLimit: count, parallelism: count },
            ),
          },
          { metadata: maybe({}) },
        ),
      },
      { suspend: flag, successfulJobsHistoryLimit: count },
    ),
  },
  "v1 Service": {
    spec: some(
      {
        clusterIP: fixed("None"),
        ports: fc.tuple(
          some(
            { port: fixed(80) },
            { targetPort: maybe(0, 8080, "http"), name: maybe(""), nodePort: maybe(0) },
          ),
        ),
      },
      { selector: labels, publishNotReadyAddresses: flag, externalIPs: maybe([]) },
    ),
  },
  "v1 PersistentVolumeClaim": {
    spec: some(
      {
        accessModes: fixed(["ReadWriteOnce"]),
        resources: some({ requests: some({ storage: bytes }, {}) }, { limits: maybe({}) }),
      },
      { storageClassName: maybe("", "fast"), volumeName: maybe("") },
    ),
  },
  "v1 ConfigMap": { data: notes, binaryData: maybe({}, { bin: "AA==" }), immutable: maybe(false) },
  "v1 Secret": {
    stringData: fc.oneof(maybe({}), some({ key: text }, {})),
    data: maybe({}, { bin: "AA==", key: "YQ==" }),
    immutable: maybe(false),
  },
  "v1 ResourceQuota": {
    spec: some(
      {},
      {
        hard: some({}, { cpu, "requests.memory": bytes, pods: fc.constantFrom(0, "1000") }),
        scopes: maybe([]),
      },
    ),
  },
  "networking.k8s.io/v1 NetworkPolicy": {
    spec: some(
      { podSelector: fixed({}) },
      { ingress: maybe([], [{}], [{ from: [], ports: [] }]), policyTypes: maybe([]) },
    ),
  },
  "rbac.authorization.k8s.io/v1 Role": {
    rules: maybe([], [{ apiGroups: [""], resources: ["pods"], resourceNames: [], verbs: ["get"] }]),
  },
};

/** `perKind` objects of each kind, as JSON would have them. */
export function randomObjects(seed, perKind) {
  const metadata = some({}, { labels, annotations: notes, finalizers: maybe([]), generateName: maybe("") });
  return Object.entries(KINDS).flatMap(([type, fields]) =>
    fc.sample(some({ metadata, ...fields }, {}), { seed, numRuns: perKind }).map((object, index) => {
      const [apiVersion, kind] = type.split(" ");
      const named = {
        apiVersion,
        kind,
        ...object,
        metadata: { ...object.metadata, name: `random-${index}` },
      };
      return JSON.parse(JSON.stringify(named));
    }),
  );
}
