// Finds TypeScript's language service inside ts-jest. Tested with ts-jest 29.4.

/** ts-jest has one only where it compiles each file with the types of the others. */
export function serviceOf(transformer: any, file: string): any {
  return transformer._getTransformer(file)?.transformer._compiler?._compilerInstance?._languageService;
}
