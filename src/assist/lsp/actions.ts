// The actions that an editor offers at a marker.
import { type CodeAction, CodeActionKind } from 'vscode-languageserver';
import { z } from 'zod';
import { diagnosticOf, labelOf, type Marker } from './markers.ts';

export const COMMANDS = ['allele.run', 'allele.recheck', 'allele.suggest', 'allele.ignore'] as const;
export type CommandName = (typeof COMMANDS)[number];

/** The one argument of every command. All but `allele.run` need the `id`. */
export const argumentShape = z.object({
  uri: z.string(),
  id: z.string().optional(),
  reason: z.string().optional(),
  equivalent: z.boolean().optional(),
});
export type Argument = z.infer<typeof argumentShape>;

/** Each has four actions, and a menu must stay short. */
const MOST_MARKERS = 3;

export function actionsAt(uri: string, markers: readonly Marker[]): CodeAction[] {
  return markers.slice(0, MOST_MARKERS).flatMap((marker) => {
    const action = (verb: string, command: CommandName, more?: Partial<Argument>): CodeAction => {
      const title = `${verb}: ${labelOf(marker.card)}`;
      return {
        title,
        kind: CodeActionKind.QuickFix,
        diagnostics: [diagnosticOf(marker)],
        command: { title, command, arguments: [{ uri, id: marker.card.id, ...more }] },
      };
    };
    // The protocol cannot ask for a text, so each way to ignore comes with a reason.
    return [
      action('Recheck', 'allele.recheck'),
      action('Suggest a test', 'allele.suggest'),
      action('Ignore as equivalent', 'allele.ignore', {
        equivalent: true,
        reason: 'no test could tell the difference',
      }),
      action('Ignore as not worth a test', 'allele.ignore', { reason: 'not worth a test' }),
    ];
  });
}

export function runAction(uri: string): CodeAction {
  const title = 'Run Allele on this file';
  return { title, kind: CodeActionKind.Source, command: { title, command: 'allele.run', arguments: [{ uri }] } };
}
