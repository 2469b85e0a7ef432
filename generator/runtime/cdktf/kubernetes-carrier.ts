import type { Carrier, KindTable } from "./carrier.js";
import { MANIFEST_CARRIER } from "./manifest-carrier.js";
import { SECRET_CARRIER } from "./secret-carrier.js";

/** The resource that holds a kind on the Kubernetes provider. */
export function kubernetesCarrier({ secret }: KindTable): Carrier {
  return secret ? SECRET_CARRIER : MANIFEST_CARRIER;
}
