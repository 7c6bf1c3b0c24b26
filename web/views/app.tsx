// The frame around every view.
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { BINDINGS } from '../keys.ts';
import { Empty } from '../parts/empty.tsx';
import { Icon } from '../parts/icon.tsx';
import { partOfRoute } from '../route.ts';
import { toast, undo } from '../state/actions.ts';
import { index } from '../state/catalogue.ts';
import { isReady } from '../state/sync.ts';
import { Compare } from './compare.tsx';
import { FileView } from './file.tsx';
import { FilterBar } from './filter-bar.tsx';
import { Alerts, Notices } from './notices.tsx';
import { Overview } from './overview.tsx';
import { MutantPage, Queue } from './queue.tsx';
import { TopBar } from './top-bar.tsx';

const VIEWS = { overview: Overview, queue: Queue, file: FileView, mutant: MutantPage, compare: Compare };
const shown = partOfRoute('view');

export function App(): JSX.Element | null {
  const { project, sheets } = index.value;
  useEffect(() => void (document.title = project ? `${project} · Allele` : 'Allele'), [project]);
  if (!isReady.value) return null;
  const View = sheets.length > 0 ? VIEWS[shown.value.view] : Waiting;
  return (
    <div class="app">
      <TopBar />
      <FilterBar />
      <Alerts />
      <main>
        <View />
      </main>
      <Toast />
      <Help />
    </div>
  );
}

function Waiting(): JSX.Element {
  return (
    <div class="page">
      <Notices />
      <Empty title="No mutants yet">
        Run <code>npx allele</code> in the project, and its verdicts appear here as they come.
      </Empty>
    </div>
  );
}

function Toast(): JSX.Element {
  return (
    <div class="toast" aria-live="polite">
      {toast.value && (
        <p>
          {toast.value.text}
          {toast.value.canUndo && (
            <button onClick={undo}>
              Undo <kbd>u</kbd>
            </button>
          )}
        </p>
      )}
    </div>
  );
}

function Help(): JSX.Element {
  return (
    <dialog
      class="help"
      aria-label="Keys"
      onClick={({ target, currentTarget }) => target === currentTarget && currentTarget.close()}
    >
      <header>
        <h2>Keys</h2>
        <button
          class="plain"
          aria-label="Close"
          onClick={({ currentTarget }) => currentTarget.closest('dialog')!.close()}
        >
          <Icon name="close" />
        </button>
      </header>
      <dl>
        {BINDINGS.map(({ key, does }) => (
          <div>
            <dt>
              <kbd>{key.replace('Escape', 'Esc')}</kbd>
            </dt>
            <dd>{does}</dd>
          </div>
        ))}
      </dl>
    </dialog>
  );
}
