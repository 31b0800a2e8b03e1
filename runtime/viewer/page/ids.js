// Object ids as people write them.

/** The game's guids all have a high byte, and are known only in hex. */
const leastGuid = 0x01000000;

/** @param {number} id @param {boolean} inHex even if it is small */
export function formatId(id, inHex) {
  if (!inHex && id < leastGuid) return String(id);
  return `0x${id.toString(16).toUpperCase().padStart(8, "0")}`;
}

/**
 * Digits alone are decimal. Hex needs `0x`, or a letter among its digits.
 * @param {string} text
 * @returns {{id: number, inHex: boolean} | undefined}
 */
export function parseId(text) {
  if (!/^(0x)?[0-9a-f]+$/i.test(text)) return undefined;
  const inHex = /\D/.test(text);
  const id = parseInt(text, inHex ? 16 : 10);
  return id > 0 && id <= 0xFFFFFFFF ? {id, inHex} : undefined;
}
