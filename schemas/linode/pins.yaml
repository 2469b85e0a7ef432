# Linode's OpenAPI document (Apache-2.0), from linode/linode-api-docs.
- file: linode/linode-4.189.0.yaml
  url: https://raw.githubusercontent.com/linode/linode-api-docs/b70cec6ca757e7d7ef9372f77e8967f65ac06c96/openapi.yaml
  sha256: a1622be85e3c90493478eb76258ada9ca6c9dc4ee4565c47e0d14caaa07e09bf
