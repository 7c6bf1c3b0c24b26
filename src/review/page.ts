// The page as one piece of HTML. No text of a report is ever written into its markup.
import { hash } from 'node:crypto';
import fs from 'node:fs';
import { gzipSync } from 'node:zlib';
import { packageFile } from '../package-files.ts';

const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" stroke-width="6" stroke-linecap="round"><path d="M7 3v18M17 3v3M17 18v3" stroke="#1d8a8a"/><path d="M17 12h0" stroke="#e4572e"/></svg>`;

/** With `resources` in it, the page needs no server. Each is packed alone, so that it opens only what is looked at. */
export function pageHtml(resources?: Iterable<[name: string, value: object]>): string {
  const script = fs.readFileSync(packageFile('dist/web/page.js'), 'utf8').replace(/<(?=\/script|!--)/gi, '\\x3C');
  const policy = [
    "default-src 'none'",
    `script-src 'sha256-${hash('sha256', script, 'base64')}'`,
    `connect-src ${resources ? "'none'" : "'self'"}`,
    'img-src data:',
    "base-uri 'none'",
    "form-action 'none'",
  ];
  const packed = Array.from(resources ?? [], ([name, value]) => {
    const bytes = gzipSync(JSON.stringify(value), { level: 3 });
    return `<script type="application/gzip" data-name="${Buffer.from(name).toString('base64')}">${bytes.toString('base64')}</script>\n`;
  });
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta name="generator" content="Allele">
<title>Allele</title>
<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(ICON)}">
<body>
<noscript>This report needs JavaScript.</noscript>
${packed.join('')}<script type="module">${script}</script>
`;
}
