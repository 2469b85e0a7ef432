import * as crds from "@example/crds";

const backup = new crds.storage.v1.Backup("nightly", {
  spec: { volume: "data", schedule: "0 3 * * *", mode: "full", "keep-last": 7 },
});

export const name = backup.metadata.name;
