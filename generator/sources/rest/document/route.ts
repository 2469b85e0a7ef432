import { wordsOf } from "../../../model/words.js";
import { singular } from "../words.js";

export interface Segment {
  /** The text with each parameter as `{}`. */
  readonly key: string;
  /** The words outside its parameters. */
  readonly words: readonly string[];
  readonly parameters: readonly string[];
}

/** A path template. Two with one `key` are the same path, whatever their parameters are called. */
export interface Route {
  readonly text: string;
  readonly key: string;
  readonly segments: readonly Segment[];
  readonly parameters: readonly string[];
}

const PARAMETER = /\{([^{}]*)\}/g;

export function keyOf(segments: readonly Segment[]): string {
  return segments.map(({ key }) => `/${key}`).join("");
}

/** A trailing slash and a ".json" are kept in the text, but do not tell paths apart. */
export function parseRoute(text: string): Route {
  const segments = text
    .split("/")
    .filter(Boolean)
    .map((part): Segment => {
      const key = part.replace(PARAMETER, "{}").replace(/(?<=.)\.json$/, "");
      return {
        key,
        words: wordsOf(key),
        parameters: [...part.matchAll(PARAMETER)].map(([, name = ""]) => name),
      };
    });
  return {
    text,
    key: keyOf(segments),
    segments,
    parameters: segments.flatMap(({ parameters }) => parameters),
  };
}

export function isParameter(segment: Segment | undefined): boolean {
  return segment?.key === "{}";
}

/** Whether the path ends in a parameter, and so addresses one of many. */
export function isItem(route: Route): boolean {
  return isParameter(route.segments.at(-1));
}

/** The path without the parameters at its end. */
export function collectionOf(route: Route): readonly Segment[] {
  return route.segments.slice(0, route.segments.findLastIndex((segment) => !isParameter(segment)) + 1);
}

/** The path of the object that holds the path's collection; empty where none does. */
export function parentOf(route: Route): readonly Segment[] {
  const collection = collectionOf(route);
  return collection.slice(0, collection.findLastIndex(isParameter) + 1);
}

/** The collection to which a POST adds: its own path, or that without a last word such as "create". */
export function targetOf(route: Route): Route {
  const shorter = route.text.replace(/(?<=[^/}])\/(?:create|new)\/?$/, "");
  return shorter === route.text ? route : parseRoute(shorter);
}

/** What the path is about, in the singular: record for /zones/{id}/records. */
export function nounOf(route: Route): string[] {
  return singular(collectionOf(route).at(-1)?.words ?? []);
}

/** What a parameter picks one of: zone for the first of /zones/{id}/records/{id}. */
export function nounBefore(route: Route, position: number): string[] {
  let noun: readonly string[] = [];
  let passed = 0;
  for (const { words, parameters } of route.segments) {
    if (words.length > 0) noun = words;
    if ((passed += parameters.length) > position) break;
  }
  return singular(noun);
}

/** The part with which both paths begin. */
export function sharedSegments({ segments }: Route, other: Route): readonly Segment[] {
  const end = segments.findIndex(({ key }, index) => key !== other.segments[index]?.key);
  return end < 0 ? segments : segments.slice(0, end);
}

/** Whether `other` begins with the path and goes on from there. */
export function liesAbove(route: Route, other: Route): boolean {
  return other.key.startsWith(`${route.key}/`);
}

export function sharedParameters(left: Route, right: Route): number {
  return sharedSegments(left, right).reduce((count, { parameters }) => count + parameters.length, 0);
}

/** What `other` calls a parameter of `route`, where it lies in the part that they share; otherwise its own name. */
export function nameIn(other: Route, route: Route, name: string): string {
  const position = route.parameters.indexOf(name);
  return (position < sharedParameters(route, other) ? other.parameters[position] : undefined) ?? name;
}

/** A path without the base path, if it begins with that. */
export function below(basePath: string, path: string): string {
  return path.startsWith(`${basePath}/`) ? path.slice(basePath.length) : path;
}
