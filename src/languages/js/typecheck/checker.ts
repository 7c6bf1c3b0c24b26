// The part of TypeScript's checker that versions 5, 6 and 7 have in common, and stand-ins for the rest.

export interface SyntaxNode {
  pos: number;
  end: number;
  parent?: SyntaxNode;
  name?: { text: string };
  expression?: SyntaxNode;
  arguments?: readonly SyntaxNode[];
  forEachChild<Result>(visit: (child: SyntaxNode) => Result | undefined): Result | undefined;
  getSourceFile(): { fileName: string };
}

export interface Type {
  flags: number;
  getSymbol(): object | undefined;
  getBaseTypes(): readonly Type[] | undefined;
  isTypeParameter(): boolean;
}

export interface Checker {
  getApparentType(type: Type): Type;
  getDeclaredTypeOfSymbol(symbol: object): Type;
  getNonNullableType(type: Type): Type;
  getPropertyOfType(type: Type, name: string): object | undefined;
  getReturnTypeOfSignature(signature: object): Type;
  getSignaturesOfType(type: Type, kind: number): readonly object[];
  getTypeAtLocation(node: SyntaxNode): Type;
  getTypeOfSymbol(symbol: object): Type;
  isTypeAssignableTo(source: Type, target: Type): boolean;
  typeToString(type: Type): string;
}

/** One file, as it is on disk. */
export interface Checking {
  checker: Checker;
  source: SyntaxNode;
  /** The members of a union or an intersection, and else the type itself. */
  partsOf(type: Type): readonly Type[];
  declarationsOf(symbol: object): SyntaxNode[];
}

const ANY_OR_UNKNOWN = 1 | 2;

export function isVague({ flags }: Type): boolean {
  return (flags & ANY_OR_UNKNOWN) !== 0;
}
