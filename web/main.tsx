// Starts the page.
import { render } from 'preact';
import { listenForKeys } from './keys.ts';
import { keepInStep } from './state/sync.ts';
import { applyStyles } from './styles/index.ts';
import { App } from './views/app.tsx';

applyStyles();
keepInStep();
listenForKeys();
render(<App />, document.body.appendChild(document.createElement('div')));
