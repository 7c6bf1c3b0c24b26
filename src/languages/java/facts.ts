// What the compiler says of one file. See runtime/java/compiler.

export interface JavaType {
  /** In full, as source would have it: `int`, `java.util.List<java.lang.String>`. */
  name: string;
  /** The binary name of its class, and then of every class and interface above that. None for a primitive or an array. */
  classes: readonly string[];
}

/** What a name stands for. Within one file, the same thing has the same object. */
export interface JavaSymbol<Type = JavaType> {
  /** One of `javax.lang.model.element.ElementKind`, such as `FIELD` or `LOCAL_VARIABLE`. */
  kind: string;
  name: string;
  modifiers?: readonly string[];
  /** The binary name of the class that declares it. */
  owner?: string;
  /** Whether it is a variable whose value the compiler copies to each use. */
  isConstant?: boolean;
  /** A method's, as the JVM writes it: `(Ljava/lang/String;)I`. */
  descriptor?: string;
  returns?: Type;
  /** Whether a method declares any exception. */
  mayThrow?: boolean;
}

/** The numbers are indexes, and -1 is none. */
export type Node = [
  parent: number,
  key: string,
  shape: string,
  variant: string,
  start: number,
  end: number,
  name: string,
  type?: number,
  symbol?: number,
];

export interface Facts {
  nodes: Node[];
  types: JavaType[];
  symbols: JavaSymbol<number>[];
}

const ARITHMETIC = {
  PLUS: '+',
  MINUS: '-',
  MULTIPLY: '*',
  DIVIDE: '/',
  REMAINDER: '%',
  AND: '&',
  OR: '|',
  XOR: '^',
  LEFT_SHIFT: '<<',
  RIGHT_SHIFT: '>>',
  UNSIGNED_RIGHT_SHIFT: '>>>',
};

/** By variant. */
export const OPERATORS: Readonly<Record<string, string>> = {
  ...ARITHMETIC,
  ...Object.fromEntries(Object.entries(ARITHMETIC).map(([name, token]) => [`${name}_ASSIGNMENT`, `${token}=`])),
  ASSIGNMENT: '=',
  CONDITIONAL_AND: '&&',
  CONDITIONAL_OR: '||',
  LESS_THAN: '<',
  LESS_THAN_EQUAL: '<=',
  GREATER_THAN: '>',
  GREATER_THAN_EQUAL: '>=',
  EQUAL_TO: '==',
  NOT_EQUAL_TO: '!=',
  PREFIX_INCREMENT: '++',
  POSTFIX_INCREMENT: '++',
  PREFIX_DECREMENT: '--',
  POSTFIX_DECREMENT: '--',
  UNARY_PLUS: '+',
  UNARY_MINUS: '-',
  BITWISE_COMPLEMENT: '~',
  LOGICAL_COMPLEMENT: '!',
};
