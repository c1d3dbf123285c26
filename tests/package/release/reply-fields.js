// The fields of a method's replies, by the path of the object that holds them: { "parts[]": { id: "string", ... } }.
// A type is such as "null|number", and ends in "?" when some of those objects lack the field.

/** @typedef {Record<string, Record<string, string>>} ReplyFields */

/** Objects whose keys are the names of givens or inputs, which have records of their own. */
const NAMED_BY_CALLER = /(^practice|\.givens|\.inputs)$/;

/** @param {unknown} value */
function typeOf(value) {
  if (value === null) return "null";
  return Array.isArray(value) ? "array" : typeof value;
}

/** @param {string} method @param {unknown[]} replies @returns {ReplyFields} */
export function replyFields(method, replies) {
  /** @type {Map<string, Record<string, unknown>[]>} */
  const holders = new Map();
  /** @param {string} path @param {Record<string, unknown>} holder */
  const hold = (path, holder) => (holders.get(path) ?? holders.set(path, []).get(path)).push(holder);
  /** @param {any} value @param {string} path */
  const visit = (value, path) => {
    if (Array.isArray(value)) {
      for (const item of value) {
        // A calculator's sections have different fields for each `type`.
        if (item instanceof Object) visit(item, `${path}[${path.endsWith(".sections") ? item.type : ""}]`);
        else hold(path, { "[]": item });
      }
    } else if (value instanceof Object && !NAMED_BY_CALLER.test(path)) {
      hold(path, value);
      for (const [key, field] of Object.entries(value)) visit(field, `${path}.${key}`);
    }
  };
  for (const reply of replies) {
    hold("returns", { [method]: reply });
    visit(reply, method);
  }
  return Object.fromEntries([...holders].map(([path, objects]) => [path, fieldTypes(objects)]));
}

/** @param {Record<string, unknown>[]} objects */
function fieldTypes(objects) {
  const names = [...new Set(objects.flatMap(Object.keys))];
  return Object.fromEntries(
    names.map((name) => {
      const values = objects.map((object) => object[name]).filter((value) => value !== undefined);
      return [name, [...new Set(values.map(typeOf))].sort().join("|") + (values.length < objects.length ? "?" : "")];
    }),
  );
}

/** Whether a program that handles the `released` type can handle the `current` one.
 * @param {string} released @param {string} current */
function stillFits(released, current) {
  const [before, now] = [released, current].map((type) => type.replace("?", "").split("|"));
  if (current.endsWith("?") && !released.endsWith("?")) return false;
  // A field that was only ever seen as null has not shown its other type.
  if (before.join() === "null") return true;
  return now.every((type) => before.includes(type)) && before.every((type) => type === "null" || now.includes(type));
}

/** @param {ReplyFields} released @param {ReplyFields} current @returns {string[]} */
export function brokenFields(released, current) {
  return Object.entries(released).flatMap(([path, fields]) =>
    Object.entries(fields).flatMap(([name, type]) => {
      const now = current[path]?.[name];
      return now && stillFits(type, now) ? [] : [`${path}.${name} was ${type}, and is ${now ?? "gone"}`];
    }),
  );
}
