name: example-crds
runtime: nodejs
description: A custom resource, from an SDK generated from its CRD
