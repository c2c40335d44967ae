/** In the order of the C API's statuses, from 1. Cancelling rejects with the signal's own reason. */
export const errorKinds = [
  "bad-input",
  "bad-output",
  "bad-value",
  "out-of-room",
  "cancelled",
  "out-of-memory",
  "failed",
] as const;

export type ErrorKind = (typeof errorKinds)[number];

/** Its message says what was wrong, and the fix. */
export class TafoniError extends Error {
  override name = "TafoniError";

  constructor(
    readonly kind: ErrorKind,
    message: string,
  ) {
    super(message);
  }
}
