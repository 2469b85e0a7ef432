packages:
  - name: "@example/crds"
    inputs: [crds.yaml]
