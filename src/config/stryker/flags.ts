// The flags of `stryker run`, as of Stryker 10. Each is named after its option, and `table.ts` says what that does.

export interface StrykerFlag {
  key: string;
  short?: string;
  /** Turns the flag's text into the option's value. A flag without it is a switch. */
  read?: (text: string) => unknown;
}

const SHORT: Record<string, string> = { mutate: 'm', testFiles: 't', buildCommand: 'b', concurrency: 'c', files: 'f' };

const flags = (keys: string, read?: StrykerFlag['read']): StrykerFlag[] =>
  keys.split(/\s+/).map((key) => ({ key, short: SHORT[key], read }));
const splitAt = (separator: RegExp) => (text: string) => text.split(separator).filter(Boolean);

export const strykerFlags: readonly StrykerFlag[] = [
  ...flags('allowEmpty disableBail dryRunOnly force ignoreStatic incremental inPlace'),
  ...flags('appendPlugins checkers files ignorePatterns mutate reporters testFiles', splitAt(/,(?![^{]*\})/)),
  ...flags('checkerNodeArgs testRunnerNodeArgs', splitAt(/ /)),
  ...flags(
    `allowConsoleColors buildCommand cleanTempDir commandRunner.command concurrency coverageAnalysis dashboard.baseUrl
    dashboard.module dashboard.project dashboard.reportType dashboard.version dryRunTimeoutMinutes fileLogLevel
    incrementalFile logLevel maxConcurrentTestRunners maxTestRunnerReuse tempDirName testRunner timeoutFactor timeoutMS`,
    String,
  ),
];
