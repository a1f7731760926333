// What has been filled into a choice's fields, and the form that those answers make.

/**
 * @typedef {{value: Value, person?: string}} Answer A seat that is picked stands for the person who was on it.
 * @typedef {Record<string, Answer>} Draft By each field's `slot`.
 *
 * @typedef {object} Filled
 * @property {Field} field As the answers before it leave it.
 * @property {string} slot Its name, and the subjects that it depends on, so that each subject has its own answer.
 * @property {Value} value
 * @property {boolean} gone What was picked is no longer offered, and nothing has taken its place.
 */

/** @param {Field} field @returns {Value} */
function opening(field) {
  if (field.type !== "option")
    return field.default ?? { integer: field.min ?? 0, boolean: false, text: "" }[field.type];
  const options = field.options ?? [];
  return (options.find((option) => option.value === field.default) ?? options[0])?.value ?? "";
}

/** Who is on the seat that this answer names, if it names one. @param {Field} field @param {Value} value @param {View} view */
function personOf(field, value, { people }) {
  return field.type === "option" && Object.hasOwn(people, String(value)) ? people[String(value)] : undefined;
}

/** @param {Field} field @param {Answer | undefined} answer @param {View} view */
function held(field, answer, { people }) {
  if (!answer) return { value: opening(field), gone: false };
  if (field.type !== "option") return { value: answer.value, gone: false };
  const value = answer.person ? Object.keys(people).find((seat) => people[seat] === answer.person) : answer.value;
  const picked = field.options?.find((option) => option.value === value);
  return { value: picked?.value ?? "", gone: !picked };
}

/**
 * Answers the fields in order, as `Choice.answered` does in the game kit.
 * @param {Choice} choice @param {Draft} draft @param {View} view
 */
export function formOf(choice, draft, view) {
  /** @type {Filled[]} */
  const filled = [];
  let { warning = "" } = choice;
  let rest = (choice.fields ?? []).map((field) => ({ field, slot: field.name }));
  while (rest.length) {
    const [{ field, slot }, ...later] = rest;
    const { value, gone } = held(field, draft[slot], view);
    filled.push({ field, slot, value, gone });
    const picked = field.options?.find((option) => option.value === value);
    const [fields, values] = [picked?.fields ?? [], picked?.values ?? {}];
    const subject = personOf(field, value, view) ?? value;
    warning = picked?.warning || warning;
    rest = later.map((each) => {
      const { name } = each.field;
      const replaced = fields.find((other) => other.name === name);
      if (!replaced && !Object.hasOwn(values, name)) return each;
      const field = { ...(replaced ?? each.field), ...(Object.hasOwn(values, name) && { default: values[name] }) };
      return { field, slot: JSON.stringify([each.slot, subject]) };
    });
  }
  const answers = filled.map(({ field, value }) => [field.name, field.type === "integer" ? Number(value) : value]);
  return { filled, warning, command: /** @type {Command} */ ({ ...choice.command, ...Object.fromEntries(answers) }) };
}

/**
 * The draft with these values in it. The options above them, and any person, are fixed as they now show: what is
 * typed is about them, and must not pass to another when the default moves on.
 * @param {Choice} choice @param {Draft} draft @param {Record<string, Value>} values @param {View} view
 */
export function edited(choice, draft, values, view) {
  const next = { ...draft };
  const names = (choice.fields ?? []).map((field) => field.name);
  names.forEach((name, n) => {
    const each = formOf(choice, next, view).filled[n];
    const given = Object.hasOwn(values, name);
    const value = given ? values[name] : each.value;
    const now = { value, person: personOf(each.field, value, view) };
    const above = each.field.type === "option" && names.slice(n + 1).some((later) => Object.hasOwn(values, later));
    if (given || (!next[each.slot] && (above || now.person))) next[each.slot] = now;
  });
  return next;
}

/**
 * What is left once `sent` has been accepted: nothing, unless more was filled in while it was on its way.
 * @param {Draft} now @param {Draft} then @param {Filled[]} sent @returns {Draft | null}
 */
export function unsent(now, then, sent) {
  if (JSON.stringify(now) === JSON.stringify(then)) return null;
  const left = { ...now };
  for (const { field, slot, value } of sent) {
    const [typed, went] = [left[slot]?.value, String(value)];
    // A message is being followed by another, whereas a value that the form opened with is being revised.
    if (field.type === "text" && !field.default && typeof typed === "string" && typed.startsWith(went)) {
      left[slot] = { value: typed.slice(went.length).trimStart() };
    }
  }
  return left;
}
