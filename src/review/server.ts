// Serves the page and its desk over HTTP, on loopback only.
import { once } from 'node:events';
import http, { type IncomingMessage, type ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { inspect } from 'node:util';
import { RedSuiteError, UserError } from '../errors.ts';
import type { Desk } from './desk.ts';
import { GUARD_HEADERS, refusalOf } from './guard.ts';
import { pageHtml } from './page.ts';
import { DECISIONS } from './review.ts';

const LARGEST_COMMAND = 1_000_000;

export async function serve(desk: Desk, port: number): Promise<http.Server> {
  const page = pageHtml();
  const server = http.createServer((request, response) => {
    answer(desk, page, request, response).catch((error: unknown) => sendFailure(response, error));
  });
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
    return server;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new UserError(
      `Cannot use port ${port}: ${code === 'EADDRINUSE' ? 'another program has it' : message}. Choose one with --port.`,
    );
  }
}

async function answer(desk: Desk, page: string, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const [, route = '', query] = /^([^?]*)\??(.*)/.exec(request.url ?? '') ?? [];
  const refusal = refusalOf(request, route === '/');
  if (refusal) return sendJson(response, 403, { error: refusal });

  switch (`${request.method} ${route}`) {
    case 'GET /':
    case 'HEAD /':
      return void response.writeHead(200, { ...GUARD_HEADERS, 'content-type': 'text/html; charset=utf-8' }).end(page);
    case 'GET /api/pulse': {
      response.writeHead(200, { ...GUARD_HEADERS, 'content-type': 'text/event-stream' }).write('retry: 1000\n');
      return void response.on(
        'close',
        desk.subscribe((pulse) => response.write(`data: ${JSON.stringify(pulse)}\n\n`)),
      );
    }
    case 'GET /api/resource': {
      // A name is only ever looked up among the reports: no request names a file on disk.
      const resource = desk.resource(new URLSearchParams(query).get('name') ?? '');
      return resource
        ? sendJson(response, 200, resource)
        : sendJson(response, 404, { error: 'No report has this file.' });
    }
    case 'POST /api/review':
      return sendJson(response, 200, await desk.review(await readCommand(request, 'review')));
    case 'POST /api/forget':
      return sendJson(response, 200, await desk.forget(await readCommand(request, 'forget')));
    case 'POST /api/recheck':
      return sendJson(response, 200, await desk.recheck(await readCommand(request, 'recheck')));
    case 'POST /api/recall':
      return sendJson(response, 200, await desk.recall());
    default:
      return sendJson(response, 404, { error: 'There is nothing at this address.' });
  }
}

async function shapesOfCommands() {
  const { z } = await import('zod');
  const address = z.strictObject({ sheet: z.string(), id: z.string() });
  const amendment = {
    decision: z.enum(DECISIONS).nullish(),
    note: z.string().optional(),
    seenNote: z.string().optional(),
  };
  return { review: address.extend(amendment), recheck: address, forget: address.pick({ id: true }) };
}

type Shapes = Awaited<ReturnType<typeof shapesOfCommands>>;
let shapes: Promise<Shapes> | undefined;

async function readCommand<Name extends keyof Shapes>(
  request: IncomingMessage,
  name: Name,
): Promise<Shapes[Name]['_output']> {
  if (!(Number(request.headers['content-length']) <= LARGEST_COMMAND))
    throw new UserError('A command must state its length, which may be 1 MB at most.');
  const body = await json(request).catch(() => undefined);
  const { data, error } = (await (shapes ??= shapesOfCommands()))[name].safeParse(body);
  if (error)
    throw new UserError(
      `This is no ${name} command: ${[...error.issues[0]!.path, error.issues[0]!.message].join(': ')}.`,
    );
  return data;
}

function sendFailure(response: ServerResponse, error: unknown): void {
  if (error instanceof UserError) return sendJson(response, 400, { error: error.message });
  if (error instanceof RedSuiteError) {
    const names = error.failures.slice(0, 3).map(({ name }) => name);
    return sendJson(response, 400, { error: `The tests fail with no mutant: ${names.join(', ')}` });
  }
  process.stderr.write(`${inspect(error)}\n`);
  sendJson(response, 500, { error: 'This is a bug in Allele. The terminal has the details.' });
}

function sendJson(response: ServerResponse, status: number, value: object): void {
  const text = JSON.stringify(value);
  response.writeHead(status, { ...GUARD_HEADERS, 'content-type': 'application/json' }).end(text);
}
