// Says whose code is running.

/** The files on the stack above the function that asks, innermost first, without the cost of formatting them. */
export function callers(): string[] {
  const { prepareStackTrace, stackTraceLimit } = Error;
  Error.prepareStackTrace = (_, sites) => sites.map((site) => site.getFileName() ?? '');
  Error.stackTraceLimit = 8;
  const files = new Error().stack as unknown as string[];
  Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  return files.slice(2);
}
