// The JDK's compiler, kept warm in one JVM for as long as it is in use. See runtime/java/compiler.
import { type ChildProcess, spawn } from 'node:child_process';
import type net from 'node:net';
import { createInterface } from 'node:readline';
import { UserError } from '../errors.ts';
import type { SourceText } from '../mutants/mutant.ts';
import { packageFile } from '../package-files.ts';
import { type Jdk, SHORT_LIVED } from './jdk.ts';
import { compileOwn } from './own-classes.ts';

/** Long enough to outlast a question to the build tool. */
const IDLE_MS = 20_000;

export interface CompileRequest {
  /** Their names are absolute. */
  sources: readonly SourceText[];
  options: readonly string[];
  classPath: readonly string[];
  output: string;
  processorPath?: readonly string[];
  /** Without names, those that the processor path offers. */
  processors?: readonly string[];
  /** A folder, which gets `N.json` for source number N. */
  facts?: string;
  /** Whether to stop short of writing classes. */
  onlyChecks?: boolean;
}

export interface CompileError {
  /** The source's number, if the error lies in one. */
  source?: number;
  at: number;
  /** The same in every locale, such as `compiler.err.limit.code`. */
  code: string;
  message: string;
}

export interface CompileAnswer {
  errors: CompileError[];
  /** If not, there may be errors other than those of syntax. */
  isParsed: boolean;
  /** The number of each class's source, by binary name. */
  classes: Record<string, number>;
}

type Reply = CompileAnswer | { crash: string };

const servers = new Map<string, Server>();

export async function javac(jdk: Jdk, request: CompileRequest): Promise<CompileAnswer> {
  const classes = await compileOwn(jdk, { folder: 'runtime/java/compiler', classPath: [packageFile('runtime/jvm')] });
  if (!servers.get(jdk.home)?.isOpen) servers.set(jdk.home, new Server(jdk, classes));
  const reply = await servers.get(jdk.home)!.ask({ processorPath: [], processors: [], ...request });
  if ('crash' in reply) throw new UserError(`The compiler of Java ${jdk.version} fails: ${reply.crash.trim()}`);
  return reply;
}

/** For when workers start, which have a better use for the memory. */
export function dismissIdleCompilers(): void {
  for (const server of servers.values()) server.closeIfIdle();
}

class Server {
  isOpen = true;
  readonly #child: ChildProcess;
  readonly #waiting = new Map<number, (reply: Reply) => void>();
  #asked = 0;
  #idle: NodeJS.Timeout | undefined;

  constructor(jdk: Jdk, classes: string) {
    const args = [...SHORT_LIVED, '-Xms64m', '-cp', classes, 'allele.compiler.Server'];
    const child = (this.#child = spawn(jdk.java, args, { windowsHide: true }));
    let printed = '';
    child.stderr.setEncoding('utf8').on('data', (text) => (printed = (printed + text).slice(-4000)));
    child.stdin.on('error', () => {});
    child.on('error', (error) => (printed += error.message));
    child.on('close', () => {
      this.isOpen = false;
      for (const resolve of this.#waiting.values()) resolve({ crash: printed || 'its JVM ended' });
    });
    createInterface({ input: child.stdout }).on('line', (line) => {
      // The JVM prints its own warnings here too.
      if (!line.startsWith('{')) return;
      const reply = JSON.parse(line) as Reply & { id: number };
      this.#waiting.get(reply.id)!(reply);
    });
  }

  async ask(request: CompileRequest): Promise<Reply> {
    const id = this.#asked++;
    clearTimeout(this.#idle);
    this.#holdProcess('ref');
    this.#child.stdin!.write(`${JSON.stringify({ ...request, id })}\n`);
    const reply = await new Promise<Reply>((resolve) => this.#waiting.set(id, resolve));
    this.#waiting.delete(id);
    if (this.#waiting.size === 0) {
      this.#holdProcess('unref');
      this.#idle = setTimeout(() => this.closeIfIdle(), IDLE_MS).unref();
    }
    return reply;
  }

  #holdProcess(how: 'ref' | 'unref'): void {
    for (const handle of [this.#child, ...(this.#child.stdio as unknown as net.Socket[])]) handle[how]();
  }

  closeIfIdle(): void {
    if (this.#waiting.size > 0) return;
    this.isOpen = false;
    this.#child.stdin!.end();
  }
}
