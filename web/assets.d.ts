// What the bundler makes of files that are not code.
declare module '*.css' {
  const text: string;
  export default text;
}

declare module '*.woff2' {
  const base64: string;
  export default base64;
}
