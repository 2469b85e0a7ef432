import { recorded } from "../recordings";
import { Refusal } from "./account";

// The parts of the API's behaviour that collections and actions share.

export const refuse = (reason, field) => {
  throw new Refusal(400, field ? { reason, field } : { reason });
};

export const firstStatus = (template) => recorded("POST", template)[0].answer.status;

/** Shows one status now and another once the job has ended. */
export function passThrough({ account, self }, object, during, after) {
  object.status = during;
  account.later(self, () => Object.assign(object, after));
}

/** A Linode takes one job at a time. */
export function whenIdle({ account, path }) {
  if (account.finishJobs(/^\/linode\/instances\/\d+/.exec(path)[0])) refuse("Linode busy.");
}

export function allocateIp(account, linodeId, isPublic) {
  const { region } = account.get(`/linode/instances/${linodeId}`);
  const address = `${isPublic ? "198.51.100" : "192.168.128"}.${account.nextId() % 256}`;
  const ip = {
    ...account.draft("/networking/ips", {}),
    address,
    linode_id: linodeId,
    public: isPublic,
    region,
  };
  account.add(
    "/networking/ips",
    address,
    Object.assign(ip, { rdns: isPublic ? defaultRdns(address) : null }),
  );
  return ip;
}

export const defaultRdns = (address) => `${address.replaceAll(".", "-")}.ip.linodeusercontent.com`;
export const withRules = (rules, version) => ({
  inbound: null,
  outbound: null,
  ...rules,
  version,
  fingerprint: `f${version}`,
});
