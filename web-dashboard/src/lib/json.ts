/** JSON that keeps every digit of a 64-bit id, which a JavaScript number would round. */

const { rawJSON } = JSON as { rawJSON?: (text: string) => unknown };

/**
 * An integer too wide for a number becomes something that `JSON.stringify` writes out digit for digit.
 * An older browser gets it as text, which the hub converts back wherever a schema asks for a number.
 */
export function exactNumber(text: string): unknown {
  if (!/^-?\d+$/.test(text) || Number.isSafeInteger(Number(text))) return Number(text);
  const digits = BigInt(text).toString();
  return rawJSON?.(digits) ?? digits;
}

export function parseExactly(text: string): unknown {
  if (!/\d{16}/.test(text)) return JSON.parse(text);
  return JSON.parse(text, (_, value: unknown, context?: { source?: string }) =>
    typeof value === "number" && context?.source ? exactNumber(context.source) : value,
  );
}
