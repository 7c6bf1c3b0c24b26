// Puts the styles and fonts into effect, and chooses light or dark.
import inter from '@fontsource-variable/inter/files/inter-latin-wght-normal.woff2';
import mono from '@fontsource-variable/jetbrains-mono/files/jetbrains-mono-latin-wght-normal.woff2';
import { bytesOf } from '../backend.ts';
import base from './base.css';
import code from './code.css';
import detail from './detail.css';
import frame from './frame.css';
import overview from './overview.css';
import status from './status.css';

const THEME_KEY = 'allele-theme';
const root = document.documentElement.style;

export function applyStyles(): void {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync([base, status, frame, overview, code, detail].join('\n'));
  document.adoptedStyleSheets = [sheet];
  for (const [family, file] of [
    ['Allele Text', inter],
    ['Allele Code', mono],
  ] as const) {
    document.fonts.add(new FontFace(family, bytesOf(file), { weight: '100 800' }));
  }
  remembering(() => (root.colorScheme = localStorage.getItem(THEME_KEY) ?? ''));
}

/** Switching back to the system's choice follows the system again. */
export function switchTheme(): void {
  const usual = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  const next = (root.colorScheme || usual) === 'dark' ? 'light' : 'dark';
  root.colorScheme = next === usual ? '' : next;
  remembering(() => localStorage.setItem(THEME_KEY, root.colorScheme));
}

/** A CI server may show the file in a sandbox, where there is no storage. */
function remembering(action: () => void): void {
  try {
    action();
  } catch {
    // The choice then lasts as long as the tab.
  }
}
