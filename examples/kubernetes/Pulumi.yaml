name: example-kubernetes
runtime: nodejs
description: A web server, from the generated Kubernetes SDK
