// What a language tells a card about the code at a mutant.

/** Two operands, as the source writes them, and the operator between, as C writes it. */
export interface Operation {
  left: string;
  operator: string;
  right: string;
}

/** What a mutant does to the code, in terms that all languages share. */
export type Effect =
  /** A condition is always `to`. It has an operation if it is a comparison. */
  | { kind: 'forced'; to: boolean; operation?: Operation }
  | { kind: 'swapped'; to: string; operation: Operation }
  | { kind: 'operand'; kept: 'left' | 'right'; operation: Operation }
  /** A function does nothing. */
  | { kind: 'body' }
  /** Code is left out. */
  | { kind: 'removed' }
  /** A value is another one, whenever it is reached. */
  | { kind: 'replaced' };

export interface Scene {
  /** The nearest named function, with its name as prose has it: `discount()`. */
  routine?: { name: string; parameters: readonly string[] };
  /** The code to quote, where that is more than the mutant replaces. */
  code?: string;
  /** Missing where the mutant may or may not give another value, and nothing watches it. */
  effect?: Effect;
  /** Whether the mutant counts as reached where a function is made, though nothing may ever call it. */
  isDeferred?: boolean;
}
