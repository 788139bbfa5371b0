// Canonical JSON, SHA-256 and Ed25519.
//
// WebCrypto has no Ed25519 on older phones, and is absent where a phone opens an attachment outside a secure context.
import { ed25519 } from "@noble/curves/ed25519.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { isObject } from "./values";

/** JavaScript's own order is by UTF-16 unit, which differs above U+FFFF. */
function byCodePoint(one: string, other: string): number {
  let index = 0;
  while (index < one.length && one.codePointAt(index) === other.codePointAt(index)) index += 1;
  return (one.codePointAt(index) ?? -1) - (other.codePointAt(index) ?? -1);
}

export function canonical(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonical).join()}]`;
  if (isObject(value)) {
    const keys = Object.keys(value).sort(byCodePoint);
    return `{${keys.map((key) => `${canonical(key)}:${canonical(value[key])}`).join()}}`;
  }
  const escape = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value ?? null).replace(/[^ -~]/g, escape);
}

export const same = (one: unknown, other: unknown) => canonical(one) === canonical(other);

/** The SHA-256 of some bytes, both in hex. */
export const hashBytes = (digits: string) => bytesToHex(sha256(hexToBytes(digits)));

/** `H`, and signatures over `M`, as the manual defines them for one format. */
function domain(name: string) {
  const message = (parts: unknown[]) => utf8ToBytes(canonical([name, ...parts]));
  return {
    hash: (...parts: unknown[]) => bytesToHex(sha256(message(parts))),
    signed: (key: string, signature: string, ...parts: unknown[]) =>
      ed25519.verify(hexToBytes(signature), message(parts), hexToBytes(key), { zip215: false }),
  };
}

export const AUDIT = domain("upfront-audit/1");
export const SLIP = domain("referee-slip/1");
