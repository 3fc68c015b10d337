/** A fresh `Idempotency-Key`: a version 4 UUID. Browsers have no `crypto.randomUUID` on plain-http origins. */
export function newKey(): string {
  const digit = (bits: number, base: number): string => {
    const [byte = 0] = crypto.getRandomValues(new Uint8Array(1));
    return (base + (byte % 2 ** bits)).toString(16);
  };
  return 'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx'.replace(/[xy]/g, (slot) => (slot === 'x' ? digit(4, 0) : digit(2, 8)));
}
