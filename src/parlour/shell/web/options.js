/** A game's options, read from the fields of its `_options.html`. */

/**
 * Values are written as JSON. A lone checkbox is true or false; several of one name make a list.
 * Fields that are disabled or have no name are left out.
 * @param {ParentNode} form
 * @returns {Record<string, any>}
 */
export function readOptions(form) {
  /** @type {Record<string, any>} */
  const options = {};
  const selector = ":is(input, select)[name]:enabled";
  const fields = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll(selector)]);
  for (const { name, type, value, checked } of fields) {
    if (type === "checkbox" && value === "on") {
      options[name] = checked;
    } else if (type === "checkbox") {
      options[name] ??= [];
      if (checked) options[name].push(JSON.parse(value));
    } else if (type !== "radio" || checked) {
      options[name] = JSON.parse(value);
    }
  }
  return options;
}

/**
 * The reverse of `readOptions`.
 * @param {ParentNode} form
 * @param {Record<string, any>} options
 */
export function writeOptions(form, options) {
  for (const field of form.querySelectorAll("input")) {
    if (!(field.name in options)) continue;
    const chosen = [options[field.name]].flat();
    field.checked = chosen.includes(field.value === "on" || JSON.parse(field.value));
  }
}
