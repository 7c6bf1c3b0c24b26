// A test file that is to get more tests: its style, the names that it has, and the imports that it then needs.
import path from 'node:path/posix';
import type { Node } from 'oxc-parser';
import type { Home, Insertion } from '../../../suggest/author.ts';
import { indentOf, unused } from '../../../suggest/spelling.ts';
import { declaredNames } from '../names.ts';
import { isString, keyName } from '../nodes.ts';
import { parse } from '../parse.ts';

/** `imported` is `*` for the whole module. */
interface Binding {
  local: string;
  imported: string;
  from: string;
}

const CODE_EXTENSION = /\.[cm]?[jt]sx?$/;
const stemOf = (file: string): string => file.replace(CODE_EXTENSION, '').replace(/\/$|(?:^|\/)index$/, '') || '.';

export class TestFile {
  readonly home: Home;
  readonly indent: string;
  readonly semicolon: string;
  /** Every name that the file declares at its top. */
  readonly names: Set<string>;
  readonly #quote: string;
  readonly #isModule: boolean;
  readonly #bindings: Binding[] = [];
  readonly #added: Binding[] = [];
  #importsEnd: number | undefined;
  readonly #codeStart: number;

  /** `isModule` decides where neither the file nor its model shows. */
  constructor(home: Home, isModule: boolean) {
    const { model } = home;
    const count = (pattern: RegExp): number => model.match(pattern)?.length ?? 0;
    this.home = home;
    this.indent = indentOf(model, '  ');
    this.semicolon = count(/\);\r?$/gm) >= count(/\)\r?$/gm) ? ';' : '';
    this.#quote = count(/"/g) > count(/'/g) ? '"' : "'";
    this.#isModule = /^import\b[^(]/m.test(model) || (!/\brequire\(/.test(model) && isModule);
    const { body } = parse(home).program;
    this.#codeStart = body.find((node) => !('directive' in node && node.directive))?.start ?? home.text.length;
    this.names = new Set(
      body.flatMap((node) => declaredNames(node.type === 'ExportNamedDeclaration' ? node.declaration : node)),
    );
    for (const node of body) {
      const bindings = bindingsIn(node);
      for (const { local } of bindings) this.names.add(local);
      this.#bindings.push(...bindings);
      if (bindings.length > 0 || node.type === 'ImportDeclaration') this.#importsEnd = node.end;
    }
  }

  quoted(text: string): string {
    const other = this.#quote === '"' ? "'" : '"';
    const quote = text.includes(this.#quote) && !text.includes(other) ? other : this.#quote;
    const inner = JSON.stringify(text)
      .slice(1, -1)
      .replaceAll(/\\[^]|'/g, (piece) =>
        piece === '\\"' && quote === "'" ? '"' : piece === quote ? `\\${piece}` : piece,
      );
    return quote + inner + quote;
  }

  /** The name under which the file has something of a package's, which is imported if need be. */
  fromPackage(from: string, imported: string, wanted = imported): string {
    return this.#find((each) => each.from === from && each.imported === imported) ?? this.#add(from, imported, wanted);
  }

  /** The code for an entry of a source file, whose name is an export's, `default` or `module.exports`, and members. */
  reference(file: string, name: string): string {
    const isCommon = name.startsWith('module.exports');
    const route = name.split('.').slice(isCommon ? 2 : 0);
    const [first, ...rest] = route;
    const isOwn = ({ from }: Binding): boolean =>
      from.startsWith('.') && stemOf(path.join(path.dirname(this.home.file), from)) === stemOf(file);
    const whole = this.#find((each) => isOwn(each) && each.imported === (isCommon && this.#isModule ? 'default' : '*'));
    // The same name from a file that is not this one is likely to have been passed on.
    const named = this.#find(
      (each) => each.imported === first && (isOwn(each) || (first !== 'default' && /^[.@~#]/.test(each.from))),
    );
    if (named) return [named, ...rest].join('.');
    if (whole) return [whole, ...route].join('.');

    const own = path.basename(stemOf(file)).replace(/[^\w$]+(.?)/g, (_, letter: string) => letter.toUpperCase());
    const wanted = /^[a-z_$]/i.test(own) && own !== 'src' ? own : 'subject';
    const from = this.specifierOf(file);
    if (isCommon && (this.#isModule || first === undefined))
      return [this.#add(from, this.#isModule ? 'default' : '*', wanted), ...route].join('.');
    return [this.#add(from, first!, first === 'default' ? wanted : first!), ...rest].join('.');
  }

  /** With the extension that the file's own imports would have. */
  specifierOf(file: string): string {
    const relative = path.relative(path.dirname(this.home.file), file).replace(/^(?!\.\.\/)/, './');
    const [, usual] = /\b(?:from|require\()\s*['"](\.[^'"]*)['"]/.exec(this.home.model) ?? [];
    const isTyped = /\.[cm]?tsx?$/.test(file);
    const hasExtension =
      usual === undefined
        ? this.#isModule && (!isTyped || this.home.runner === 'node-test')
        : CODE_EXTENSION.test(usual);
    if (!hasExtension && !/\.[cm][jt]s$/.test(file)) return relative.replace(CODE_EXTENSION, '');
    return usual?.endsWith('js') ? relative.replace(/tsx?$/, 'js') : relative;
  }

  /** The imports that have been asked for. */
  preamble(): Insertion[] {
    const packagesFirst = this.#added
      .map(({ from }) => from)
      .toSorted((one, other) => Number(one.startsWith('.')) - Number(other.startsWith('.')));
    const lines = [...new Set(packagesFirst)].flatMap((from) => {
      const own = this.#added.filter((each) => each.from === from);
      const isWhole = ({ imported }: Binding): boolean =>
        imported === '*' || (imported === 'default' && this.#isModule);
      const named = own
        .filter((each) => !isWhole(each))
        .map(({ imported, local }) =>
          imported === local ? local : `${imported}${this.#isModule ? ' as' : ':'} ${local}`,
        );
      const clauses = [
        ...own
          .filter(isWhole)
          .map(({ imported, local }) => (imported === '*' && this.#isModule ? `* as ${local}` : local)),
        ...(named.length > 0 ? [`{ ${named.toSorted().join(', ')} }`] : []),
      ];
      return clauses.map(
        (clause) =>
          (this.#isModule
            ? `import ${clause} from ${this.quoted(from)}`
            : `const ${clause} = require(${this.quoted(from)})`) + this.semicolon,
      );
    });
    if (lines.length === 0) return [];
    if (this.#importsEnd === undefined)
      return [{ at: this.#codeStart, text: `${lines.join('\n')}\n${this.home.text ? '\n' : ''}` }];
    const rest = /^[ \t]*(?:\/\/.*)?(?=\r?\n|$)/.exec(this.home.text.slice(this.#importsEnd));
    return [{ at: this.#importsEnd + (rest?.[0].length ?? 0), text: `\n${lines.join('\n')}${rest ? '' : '\n'}` }];
  }

  get isModule(): boolean {
    return this.#isModule;
  }

  #find(isMeant: (binding: Binding) => boolean): string | undefined {
    return [...this.#bindings, ...this.#added].find(isMeant)?.local;
  }

  #add(from: string, imported: string, wanted: string): string {
    const local = unused(wanted, this.names);
    this.#added.push({ local, imported, from });
    return local;
  }
}

function bindingsIn(node: Node): Binding[] {
  if (node.type === 'ImportDeclaration') {
    const from = node.importKind === 'type' ? '' : node.source.value;
    return node.specifiers.map((each) => ({
      local: each.local.name,
      imported:
        each.type === 'ImportSpecifier'
          ? keyName(each.imported)!
          : each.type === 'ImportDefaultSpecifier'
            ? 'default'
            : '*',
      from,
    }));
  }
  return (node.type === 'VariableDeclaration' ? node.declarations : []).flatMap(({ id, init }) => {
    const call = init?.type === 'MemberExpression' ? init.object : init;
    const [specifier] = call?.type === 'CallExpression' && keyName(call.callee) === 'require' ? call.arguments : [];
    if (!specifier || !isString(specifier)) return [];
    const from = specifier.value;
    if (id.type === 'Identifier')
      return [
        { local: id.name, imported: init?.type === 'MemberExpression' ? (keyName(init.property) ?? '') : '*', from },
      ];
    return (id.type === 'ObjectPattern' && call === init ? id.properties : []).flatMap((each) =>
      each.type === 'Property' && each.value.type === 'Identifier'
        ? [{ local: each.value.name, imported: keyName(each.key) ?? '', from }]
        : [],
    );
  });
}
