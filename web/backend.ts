// Where the page gets its resources: from its server, or from inside its own file, which can do nothing else.
import type { Commands, Pulse, Resources } from '../src/review/protocol.ts';

/** The server has answered, and the answer is no. Any other error means that it was not reached. */
export class Refused extends Error {}

export const bytesOf = (base64: string): Uint8Array<ArrayBuffer> => {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
};

const decoder = new TextDecoder();
const packed = new Map(
  Array.from(document.querySelectorAll<HTMLElement>('script[data-name]'), (element) => [
    decoder.decode(bytesOf(element.dataset['name']!)),
    element,
  ]),
);

export const isServed = packed.size === 0;

export function load<Name extends keyof Resources>(name: Name): Promise<Resources[Name]> {
  if (isServed) return request(`api/resource?${new URLSearchParams({ name })}`);
  const stream = new Blob([bytesOf(packed.get(name)!.textContent!)]).stream();
  return new Response(stream.pipeThrough(new DecompressionStream('gzip'))).json();
}

export function send<Name extends keyof Commands>(
  name: Name,
  body: Parameters<Commands[Name]>[0],
): Promise<Awaited<ReturnType<Commands[Name]>>> {
  return request(`api/${name}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  });
}

/** `undefined` says that the server is out of reach. The browser goes on trying it. */
export function followPulse(listener: (pulse: Pulse | undefined) => void): void {
  let events: EventSource | undefined;
  // A browser opens only six connections to one server, so a tab that is out of sight gives its own up.
  const connect = (): void => {
    events?.close();
    events = new EventSource('api/pulse');
    events.onerror = () => listener(undefined);
    events.onmessage = ({ data }) => {
      listener(JSON.parse(data));
      if (document.hidden) events?.close();
    };
  };
  document.addEventListener('visibilitychange', connect);
  connect();
}

async function request<Answer>(url: string, init?: RequestInit): Promise<Answer> {
  const response = await fetch(url, init);
  const answer = await response.json();
  if (!response.ok) throw new Refused(answer.error);
  return answer;
}
