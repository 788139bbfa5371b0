// Checked access to the values in a file. Nothing in a file is trusted to have the right type.

export type Facts = Record<string, unknown>;

/** What is wrong with a file, in words for its reader. */
export class Failure extends Error {}

export function need(holds: unknown, reason: string): asserts holds {
  if (!holds) throw new Failure(reason);
}

/** Runs a check, and says in any failure where it was. */
export function at<T>(where: string, check: () => T): T {
  try {
    return check();
  } catch (error) {
    throw error instanceof Failure ? new Failure(`${where}: ${error.message}`) : error;
  }
}

export function isObject(value: unknown): value is Facts {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

const DAMAGED = "a value is missing or of the wrong type";

/** An object. If `keys` are given, it may have no others. */
export function object(value: unknown, keys?: string): Facts {
  need(isObject(value), DAMAGED);
  need(!keys || Object.keys(value).every((key) => keys.split(" ").includes(key)), "it has an unknown key");
  return value;
}

export function list(value: unknown): unknown[] {
  need(Array.isArray(value), DAMAGED);
  return value;
}

export function whole(value: unknown): number {
  need(typeof value === "number", DAMAGED);
  return value;
}

export function flag(value: unknown): boolean {
  need(typeof value === "boolean", DAMAGED);
  return value;
}

export function text(value: unknown, form = /^/): string {
  need(typeof value === "string" && form.test(value), DAMAGED);
  return value;
}

export const hex = (value: unknown, digits = 64) => text(value, new RegExp(`^[0-9a-f]{${digits}}$`));

export const range = (count: number, first = 0) => Array.from({ length: count }, (_, index) => first + index);
