/** Ends a call with an error code. The message names the cause and the next step. */
export class Failure extends Error {
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.name = "Failure";
    this.code = code;
  }
}

export function fail(code: string, message: string): never {
  throw new Failure(code, message);
}
