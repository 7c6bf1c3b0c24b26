import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { describeWord } from '../../src/explain.ts';
import { loadCatalogues } from '../../src/languages/index.ts';
import { summaryOf } from '../../src/mutants/operator.ts';
import { createProject, repository } from '../project.ts';
import { example } from './scan.ts';

const code = (text) => `\`${text.replaceAll(/\s*\n\s*/g, ' ')}\``;
const row = (...cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;

// After a change to an operator, `npm test -- --update` writes this page again.
test('the list of operators is that of the catalogues', async () => {
  const lines = ['# List of operators', '', '<!-- Generated from the operators by `npm test -- --update`. -->', ''];
  lines.push('`stronger` holds all of `defaults` too. [Operators](operators.md) says how to choose among them.');
  for (const [{ name }, { operators, toolSets }] of await loadCatalogues([])) {
    lines.push('', `## ${name}`, '', row('Id', 'Sets', 'Change', 'Example'), row('---', '---', '---', '---'));
    for (const operator of operators.toSorted((a, b) => (a.id < b.id ? -1 : 1))) {
      const { id, strykerName, tier = 'defaults', example: shown } = operator;
      const sets = [tier, ...Object.keys(toolSets).filter((set) => toolSets[set].operators.includes(operator))];
      const named = code(id) + (strykerName ? ` (${strykerName})` : '');
      const change = summaryOf(operator).replaceAll(/[*<]/g, '\\$&');
      lines.push(row(named, sets.join(', '), change, `${code(shown.before)} → ${code(shown.after)}`));
    }
  }
  await expect(`${lines.join('\n')}\n`).toMatchFileSnapshot('../../docs/operator-list.md');
});

test.each(['plus-one.ts', 'zod.yaml'])('the manual shows %s as it is', (name) => {
  expect(fs.readFileSync(path.join(repository, 'docs/plugins.md'), 'utf8')).toContain(example(name));
});

test('explain describes a rule, a namespace and a filter, and offers the nearest name', async () => {
  const { root } = createProject({ 'zod.yaml': example('zod.yaml'), 'a.ts': '' });
  const explain = (word) => describeWord({ root, plugins: ['zod.yaml'] }, word);
  expect(await explain('zod/move-bound')).toMatch(/^zod\/move-bound \(in defaults, from zod\.yaml\)[^]*\+ a\.gte\(\)/);
  expect((await explain('zod')).split('\n')).toEqual([
    "  zod/move-bound    Moves a number's bound by including or excluding it",
    '  zod/remove-check  Removes a check from a schema',
  ]);
  expect(await explain('logging')).toContain('--filters=-logging');
  await expect(explain('remove-check')).rejects.toThrow('Did you mean "zod/remove-check"?');
});
