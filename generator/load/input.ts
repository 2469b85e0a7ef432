/** A document at a URL. With `sha256` it is checked, cached, and looked for in mirror folders. */
export interface UrlInput {
  readonly url: string;
  readonly sha256?: string;
  /** Its path within a mirror folder; by default the last part of the URL. */
  readonly file?: string;
}

/** A file inside an npm package, which is fetched but not installed. */
export interface NpmInput {
  /** Such as `name@1.2.3`. */
  readonly npm: string;
  readonly file: string;
  readonly sha256?: string;
}

/** A string is a file, a folder, a glob, a URL, `npm:name@version/file`, or `-` for standard input. */
export type Input = string | UrlInput | NpmInput;

/** One input file, before it is parsed. */
export interface RawFile {
  /** The file as the user knows it, for diagnostics. */
  readonly file: string;
  /** Free of this machine's paths and of credentials, for the generated README. */
  readonly origin: string;
  /** What a relative `$ref` is resolved against. */
  readonly url: URL;
  /** Found through a folder or a glob, as opposed to named by the user. */
  readonly found?: boolean;
  readonly read: () => Uint8Array;
}

/** Whether a string input is a path or a glob on this machine. */
export function isLocal(input: string): boolean {
  return input !== "-" && !/^(?:https?:\/\/|npm:)/i.test(input);
}
