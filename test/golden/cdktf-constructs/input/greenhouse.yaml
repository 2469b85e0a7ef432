apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: beds.garden.example.com
spec:
  group: garden.example.com
  scope: Namespaced
  names: { kind: Bed, plural: beds }
  versions:
    - name: v1
      served: true
      storage: true
      subresources: { status: {} }
      schema:
        openAPIV3Schema:
          description: A bed of plants.
          type: object
          properties:
            metadata: { type: object }
            count: { type: integer }
            spec:
              type: object
              required: [light]
              properties:
                light: { type: string, enum: [sun, shade], description: How much light it gets. }
                heated: { type: boolean }
                resolve: { type: string }
                water:
                  x-kubernetes-int-or-string: true
                  pattern: ^[0-9]+([KMGTPE]i)?$
                notes: { type: object, additionalProperties: { type: string } }
                grid: { type: array, items: { type: array, items: { type: integer } } }
                plants:
                  type: array
                  items:
                    type: object
                    properties:
                      name: { type: string }
                      tags: { type: array, items: { type: string } }
                extra: { x-kubernetes-preserve-unknown-fields: true }
            status:
              type: object
              default: { phase: Sown }
              properties:
                phase: { type: string }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: climates.garden.example.com
spec:
  group: garden.example.com
  scope: Cluster
  names: { kind: Climate, plural: climates }
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                degrees: { type: number }
            status:
              type: object
              properties:
                season: { type: string }
