apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: backups.storage.example.com
spec:
  group: storage.example.com
  scope: Namespaced
  names: { kind: Backup, plural: backups }
  versions:
    - name: v1
      served: true
      storage: true
      subresources: { status: {} }
      schema:
        openAPIV3Schema:
          description: Copies a volume on a schedule.
          type: object
          properties:
            spec:
              type: object
              required: [volume, schedule]
              properties:
                volume: { type: string, description: The claim to copy. }
                schedule: { type: string, description: A cron line. }
                mode: { type: string, enum: [full, incremental], default: incremental }
                keep-last: { type: integer, minimum: 1 }
            status:
              type: object
              properties:
                lastRun: { type: string, format: date-time }
