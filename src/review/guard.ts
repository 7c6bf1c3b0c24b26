// Keeps other sites' pages away from the server, which any page in the user's browser can send requests to.
import type { IncomingMessage } from 'node:http';

/** The port is left open, since a tunnel may give another. */
const LOOPBACK_HOST = /^(?:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?$/i;

/** With these, no other site can frame an answer, load it as a script, or keep a hold on the page's window. */
export const GUARD_HEADERS = {
  'cache-control': 'no-store',
  'content-security-policy': "frame-ancestors 'none'",
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-resource-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
};

/** Why the request is refused, if it is. `isPage` is for the page itself, which holds no data and may be linked to. */
export function refusalOf({ method, headers }: IncomingMessage, isPage: boolean): string | undefined {
  const { host = '', origin, 'sec-fetch-site': site = 'none', 'content-type': type = '' } = headers;
  // A site can point its own name at this machine, and is then the same origin as far as the browser knows.
  if (!LOOPBACK_HOST.test(host)) return 'This server answers only as localhost or 127.0.0.1.';
  const isForeign =
    (origin !== undefined && origin !== `http://${host}`) || (!isPage && site !== 'same-origin' && site !== 'none');
  if (isForeign) return 'This server answers only its own page.';
  // No form can send this type, and no other site's script can without a permission that is never given.
  if (method === 'POST' && !/^application\/json(?:;|$)/i.test(type))
    return 'A command must be sent as application/json.';
  return undefined;
}
