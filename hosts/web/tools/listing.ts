// Prints a line for each thing in the package's types that a program can depend on.

import ts from "typescript";

const ENTRIES = { "camera-kit": "src/index.ts", "camera-kit/three": "src/three.ts" };
const FORMAT = ts.TypeFormatFlags.NoTruncation | ts.TypeFormatFlags.UseAliasDefinedOutsideCurrentScope;

const program = ts.createProgram(Object.values(ENTRIES), { strict: true, module: ts.ModuleKind.NodeNext, types: [] });
const checker = program.getTypeChecker();

function spell(type: ts.Type): string {
  return checker.typeToString(type, undefined, FORMAT);
}

/** Whether it is ours, and in the published types. */
function isPublic(declaration: ts.Declaration | undefined): declaration is ts.Declaration {
  if (!declaration || program.isSourceFileDefaultLibrary(declaration.getSourceFile())) {
    return false;
  }
  const isPrivate = (ts.getCombinedModifierFlags(declaration) & ts.ModifierFlags.Private) !== 0;
  return !isPrivate && !ts.getJSDocTags(declaration).some((tag) => tag.tagName.text === "internal");
}

function membersOf(type: ts.Type): string[] {
  const lines = [];
  for (const member of type.getProperties()) {
    if (isPublic(member.valueDeclaration) && !member.name.startsWith("#")) {
      const isReadonly = ts.getCombinedModifierFlags(member.valueDeclaration) & ts.ModifierFlags.Readonly;
      lines.push(`${member.name}: ${isReadonly ? "readonly " : ""}${spell(checker.getTypeOfSymbol(member))}`);
    }
  }
  return lines;
}

function linesOf(symbol: ts.Symbol): string[] {
  const declared = checker.getDeclaredTypeOfSymbol(symbol);
  if (symbol.flags & ts.SymbolFlags.TypeAlias) {
    return (declared.isUnion() ? declared.types : [declared]).map((option) => `can be ${spell(option)}`);
  }
  if (symbol.flags & ts.SymbolFlags.Interface) {
    // A new field that isn't optional breaks every program that makes one of these.
    const required = declared.getProperties().filter((field) => !(field.flags & ts.SymbolFlags.Optional));
    return [...membersOf(declared), `requires (${required.map((field) => field.name).join(", ")})`];
  }
  const value = checker.getTypeOfSymbol(symbol);
  if (symbol.flags & ts.SymbolFlags.Class) {
    const constructors = value.getConstructSignatures().filter((signature) => isPublic(signature.declaration));
    return [
      ...constructors.map((signature) => `new ${checker.signatureToString(signature, undefined, FORMAT)}`),
      ...membersOf(value).map((line) => `static ${line}`),
      ...membersOf(declared),
    ];
  }
  return [spell(value)];
}

for (const [entry, file] of Object.entries(ENTRIES)) {
  const source = program.getSourceFile(file);
  const module = source && checker.getSymbolAtLocation(source);
  if (!module) {
    throw new Error(`${file} isn't a module`);
  }
  for (const exported of checker.getExportsOfModule(module)) {
    const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
    for (const line of linesOf(symbol)) {
      console.log(`${entry} ${exported.name} ${line}`);
    }
  }
}
