apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: backups.night-shift.example.com
spec:
  group: night-shift.example.com
  scope: Namespaced
  names: { kind: Backup, plural: backups }
  versions:
    - name: v1beta1
      served: true
      storage: true
      deprecated: true
      deprecationWarning: Snapshots replace backups.
      subresources: { status: {} }
      schema:
        openAPIV3Schema:
          description: Copies a volume on a schedule.
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [schedule, keep]
              properties:
                schedule: { type: string, description: "A cron line, such as */5 * * * *." }
                keep: { type: integer, default: 7, minimum: 1 }
                mode: { type: string, enum: [full, incremental], nullable: true }
                max-size: { x-kubernetes-int-or-string: true }
                source: &place
                  type: object
                  properties:
                    bucket: { type: string }
                target: *place
                patch:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties:
                    constructor: { type: string }
            status:
              type: object
              properties:
                lastRun: { type: string, format: date-time }
