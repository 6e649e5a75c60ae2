import * as c from "./interface.js";

export type ErrorCode = "disposed" | "unknown-name" | "invalid" | "file" | "bug";

/** A call was refused. The message names the cause, and for a rig its line. */
export class CameraKitError extends Error {
  override readonly name = "CameraKitError";
  readonly code: ErrorCode;

  /** @internal */
  constructor(code: ErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

/** @internal */
export const CODES: Record<number, ErrorCode | undefined> = {
  [c.CK_ERROR_HANDLE]: "disposed",
  [c.CK_ERROR_UNKNOWN_NAME]: "unknown-name",
  [c.CK_ERROR_INVALID]: "invalid",
  [c.CK_ERROR_FILE]: "file",
};

/** @internal The header's constant for one of a type's words. */
export function codeOf<Word extends string>(codes: Record<Word, number>, word: Word): number {
  if (!Object.hasOwn(codes, word)) {
    throw new CameraKitError("invalid", `\`${word}\` is none of ${Object.keys(codes).join(", ")}`);
  }
  return codes[word];
}

/** @internal For games that have no type checker. */
export function expect(holds: boolean, name: string, kind: string): void {
  if (!holds) {
    throw new CameraKitError("invalid", `\`${name}\` must be ${kind}`);
  }
}

/** @internal */
export function required<T>(value: T, name: string): T {
  expect(value !== undefined && value !== null, name, "given");
  return value;
}
