/** The range of Pulumi's Node SDK that generated packages accept: the published Kubernetes SDK's own. */
export const PULUMI_DEPENDENCY = { "@pulumi/pulumi": "^3.142.0" } as const;
