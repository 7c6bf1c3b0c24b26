import { once } from 'node:events';
import http from 'node:http';
import { expect, test } from 'vitest';
import { readReviews } from '../../src/review/store.ts';
import { createProject } from '../project.ts';
import { serve, strykerReport } from './serving.ts';

const lines = (count) => Array.from({ length: count }, (_, at) => `a + ${at}`).join('\n');
const projectWith = (report, files = {}) =>
  createProject({ 'r.json': JSON.stringify(report), ...files }, { packages: {} });

async function addressesIn(server) {
  const [{ report, file, ids }] = (await server.get('index')).sheets;
  return ids.split('\n').map((id) => ({ sheet: `${report}/${file}`, id }));
}

test('kill -9 in a stream of reviews, from two servers at once, loses none that was acknowledged', async () => {
  const project = projectWith(strykerReport({ 'a.js': lines(600) }));
  const acknowledged = [];
  let waiting;
  for (const enough of [15, 50, 90]) {
    const servers = await Promise.all([serve(project, 'r.json'), serve(project, 'r.json')]);
    waiting ??= await addressesIn(servers[0]);
    const stream = async (server) => {
      for (let address; (address = waiting.pop());) {
        const { status } = await server.post('review', { ...address, note: address.id });
        if (status === 200 && acknowledged.push(address.id) >= enough) servers.forEach((each) => each.kill('SIGKILL'));
      }
    };
    await Promise.allSettled([...servers, ...servers, ...servers].map(stream));
    const notes = Array.from((await readReviews(project.root)).values(), ({ note }) => note);
    expect(acknowledged.length).toBeGreaterThanOrEqual(enough);
    expect(notes).toEqual(expect.arrayContaining(acknowledged));
  }
});

test('only its own page may read or write, and only what a report holds', async () => {
  const project = projectWith(strykerReport({ 'a.js': 'a' }), { 'secret.js': 'secret' });
  const server = await serve(project, 'r.json');
  const [address] = await addressesIn(server);
  const statusOf = async (path, headers, body) => {
    const request = http
      .request({ host: '127.0.0.1', port: server.port, path, headers, method: body ? 'POST' : 'GET' })
      .end(body);
    const [response] = await once(request, 'response');
    return response.resume().statusCode;
  };
  const [index, json] = ['/api/resource?name=index', { 'content-type': 'application/json' }];
  const review = (fields) => JSON.stringify({ ...address, note: 'n', ...fields });

  expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:/);
  expect({
    own: await statusOf(index, { host: 'localhost:9000' }),
    linkedTo: await statusOf('/', { 'sec-fetch-site': 'cross-site' }),
    rebound: await statusOf(index, { host: `localhost.site.example:${server.port}` }),
    embedded: await statusOf(index, { 'sec-fetch-site': 'same-site' }),
    otherOrigin: await statusOf('/api/review', { ...json, origin: 'http://127.0.0.1:1' }, review()),
    form: await statusOf('/api/review', { 'content-type': 'text/plain' }, review()),
    file: await statusOf('/../secret.js'),
    sheet: await statusOf(`/api/resource?name=sheet/${address.sheet}/../secret.js`),
    cutOff: await statusOf('/api/review', json, '{"sheet"'),
    misspelt: await statusOf('/api/review', json, review({ decision: 'fine' })),
    gone: await statusOf('/api/review', json, review({ id: 'm0' })),
    foreignRecheck: await statusOf('/api/recheck', json, JSON.stringify(address)),
  }).toEqual({
    own: 200,
    linkedTo: 200,
    rebound: 403,
    embedded: 403,
    otherOrigin: 403,
    form: 403,
    file: 404,
    sheet: 404,
    cutOff: 400,
    misspelt: 400,
    gone: 400,
    foreignRecheck: 400,
  });
  expect((await readReviews(project.root)).size).toBe(0);
  expect(await project.allele('review', 'r.json', '-p', server.port)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Choose one with --port'),
  });
});

test('reviews outlast a rival note, a new report and an edit of their file, and go into marv’s export', async () => {
  const project = projectWith(strykerReport({ 'a.js': 'a + 1\na + 2' }), {
    'cut.json': '{"schemaVersion": "2", "files": {',
  });
  const server = await serve(project, 'r.json', 'cut.json', '-o', 'out');
  const [first] = await addressesIn(server);
  await server.post('review', { ...first, note: 'mine', seenNote: '' });
  await server.post('review', { ...first, note: 'yours', seenNote: '', decision: 'equivalent' });

  project.write('r.json', JSON.stringify(strykerReport({ 'a.js': 'a + 0\n  a + 1\na + 2' })));
  await expect.poll(async () => (await addressesIn(server)).length, { timeout: 10_000 }).toBe(3);
  const moved = (await addressesIn(server))[1];
  expect((await server.get('marks')).marks).toEqual([{ ...moved, decision: 'equivalent', note: 'mine\n\nyours' }]);
  project.write('.allele/reviews.yaml', project.read('.allele/reviews.yaml').replace('yours', 'pulled'));
  await expect.poll(async () => (await server.get('marks')).marks[0].note, { timeout: 10_000 }).toBe('mine\n\npulled');

  server.kill('SIGINT');
  expect(await server.finished).toMatchObject({ status: 0, stderr: expect.stringContaining('Cannot read cut.json: ') });
  expect(JSON.parse(project.read('out/stryker-js-review.json'))).toMatchObject([
    { Review: 'Equivalent: mine\n\npulled' },
  ]);
});
