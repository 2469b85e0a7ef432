# Kubernetes' OpenAPI documents (Apache-2.0), as kept by kubernetes-client/javascript.
# The older two add API versions that 1.36 no longer lists.
- file: kubernetes/swagger-1.31.json
  url: https://raw.githubusercontent.com/kubernetes-client/javascript/2b2e50a1dade6f30ef36235234551e609d9164d9/src/gen/swagger.json.unprocessed
  sha256: ac2a6f2fe9263f1ad488e9ca41640fd50753b603957e0027fd6453c412ea1b7d
- file: kubernetes/swagger-1.35.json
  url: https://raw.githubusercontent.com/kubernetes-client/javascript/dc5e3b9ad0753805213074888ad72154f96bf800/src/gen/swagger.json.unprocessed
  sha256: 98a678cd7f4113d3aa3526ab8df98012763b37935078d39740c1c5052c1709e3
- file: kubernetes/swagger-1.36.json
  url: https://raw.githubusercontent.com/kubernetes-client/javascript/afd5af774619938cf4ed7855da5b56a1b63fa296/src/gen/swagger.json.unprocessed
  sha256: c316f6e232c666148076e82e20371ff656ffbb12e59d8953e6d94ec7685bc75c
