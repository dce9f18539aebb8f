/** What every refused call throws. The call has changed nothing. */
export class VantageError extends Error {
  override readonly name = "VantageError";
  /** For a fault in Lua, the script or module that it is in. */
  readonly file: string | undefined;
  /** And its line. */
  readonly line: number | undefined;

  constructor(message: string) {
    super(message);
    const place = /^(.+?):(\d+): /.exec(message);
    this.file = place?.[1];
    this.line = place ? Number(place[2]) : undefined;
  }
}
