// Changes how many players a table has, and keeps what was typed into it.

/**
 * @typedef {Record<string, any>} Table
 *
 * @typedef {object} Aside What has no place at the present count, and returns when it has one.
 * @property {Record<number, {ready: any, mine: any}>} players By seat: as ready-made, and as rewritten.
 * @property {Record<string, any>} dealt Each rewritten item that the game deals out, by its ready-made JSON.
 */

/** @param {unknown} one @param {unknown} other */
export const same = (one, other) => canonical(one) === canonical(other);

/** @param {unknown} value @returns {value is Record<string, any>} */
const isRecord = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** JSON with sorted keys. @param {unknown} value */
const canonical = (value) =>
  JSON.stringify(value, (_, each) => (isRecord(each) ? Object.fromEntries(Object.entries(each).sort()) : each));

/** `fresh`, with whatever `mine` changed of `ready`. @param {any} ready @param {any} mine @param {any} fresh @returns {any} */
function merged(ready, mine, fresh) {
  if (same(ready, mine)) return fresh;
  if (![ready, mine, fresh].every(isRecord)) return mine;
  return Object.fromEntries(
    Object.keys({ ...fresh, ...mine }).map((key) => [key, merged(ready[key], mine[key], fresh[key])]),
  );
}

/** The players' lists that the game deals out anew for another count, such as a body's parts.
 * @param {any[]} ready @param {any[]} fresh */
function dealtLists(ready, fresh) {
  const differs = (/** @type {string} */ key) => ready.some((each, n) => fresh[n] && !same(each[key], fresh[n][key]));
  return isRecord(ready[0]) ? Object.keys(ready[0]).filter((key) => Array.isArray(ready[0][key]) && differs(key)) : [];
}

/** Deals one list out as `fresh` does. An item that was rewritten goes where its original goes, and one that was added
 * stays with its player. @param {string} key @param {Record<"ready" | "mine" | "fresh", any[]>} players @param {Aside} aside */
function redeal(key, { ready, mine, fresh }, { dealt }) {
  const all = (/** @type {any[]} */ players) => players.flatMap((player) => player[key] ?? []);
  const among = (/** @type {unknown} */ item, /** @type {unknown[]} */ items) => items.some((each) => same(each, item));
  const originals = all(ready).filter((item) => !among(item, all(mine)));
  const own = all(mine).filter((item) => !among(item, [...all(ready), ...all(fresh)]));
  for (const item of all(ready)) delete dealt[canonical(item)];
  for (const [n, item] of originals.slice(0, own.length).entries()) dealt[canonical(item)] = own[n];
  const added = own.slice(originals.length);
  const seatOf = (/** @type {unknown} */ item) =>
    Math.min(
      fresh.length - 1,
      mine.findIndex((player) => player[key]?.includes(item)),
    );
  return fresh.map((player, n) => [
    ...player[key].map((/** @type {unknown} */ item) => dealt[canonical(item)] ?? item),
    ...added.filter((item) => seatOf(item) === n),
  ]);
}

/**
 * @param {Table} mine
 * @param {Table} ready The ready-made table for as many players as `mine` has.
 * @param {Table} fresh The one for the new count.
 * @param {Aside} aside Is brought up to date.
 * @returns {Table}
 */
export function recount(mine, ready, fresh, aside) {
  const table = structuredClone(merged(ready, mine, fresh));
  if (!Array.isArray(mine.players)) return table;
  for (const [n, player] of mine.players.entries()) aside.players[n] = { ready: ready.players[n], mine: player };
  table.players = fresh.players.map((/** @type {unknown} */ player, /** @type {number} */ n) =>
    structuredClone(aside.players[n] ? merged(aside.players[n].ready, aside.players[n].mine, player) : player),
  );
  for (const key of dealtLists(ready.players, fresh.players)) {
    const hands = redeal(key, { ready: ready.players, mine: mine.players, fresh: fresh.players }, aside);
    for (const [n, hand] of hands.entries()) table.players[n][key] = structuredClone(hand);
  }
  return table;
}
