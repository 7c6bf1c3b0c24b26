// Reads a postcode as a customer typed it.

export function parsePostcode(input: string): string | undefined {
  const code = input.trim();
  return /^\d{5}$/.test(code) ? code : undefined;
}
