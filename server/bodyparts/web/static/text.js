// Users' text, counted as its writer sees it and as the table will: a flag or a family of emoji is one character.

// Firefox gained it only in 2024. Without it the count errs on the high side.
const segmenter = Intl.Segmenter && new Intl.Segmenter();

/** @type {Ui["characters"]} */
export function characters(text) {
  const sent = text.normalize("NFC").trim();
  return segmenter ? Array.from(segmenter.segment(sent), (each) => each.segment) : [...sent];
}

/** In a single line the table reads a run of spaces as one. @param {string} text @param {boolean} [multiline] */
export function lengthOf(text, multiline) {
  return characters(multiline ? text : text.replace(/\s+/g, " ")).length;
}

/** Names that give the same are ones that a reader would confuse. @param {string} name */
export const plainName = (name) =>
  name
    .replace(/[\p{Default_Ignorable_Code_Point}\u2800]/gu, "")
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\s+/g, " ")
    .trim();
