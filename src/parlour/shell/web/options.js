/** A game's options, read from the fields of its `_options.html`. */

/**
 * Values are written as JSON. A lone checkbox is true or false; several of one name make a list.
 * A name such as `rules.rows` is a field of the option `rules`.
 * Fields that are disabled or have no name are left out.
 * @param {ParentNode} form
 * @returns {Record<string, any>}
 */
export function readOptions(form) {
  /** @type {Record<string, any>} */
  const options = {};
  const selector = ":is(input, select)[name]:enabled";
  const fields = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll(selector)]);
  for (const { name: path, type, value, checked } of fields) {
    const [name, outer] = path.split(".").reverse();
    if (outer) options[outer] ??= {};
    const into = outer ? options[outer] : options;
    if (type === "checkbox" && value === "on") {
      into[name] = checked;
    } else if (type === "checkbox") {
      into[name] ??= [];
      if (checked) into[name].push(JSON.parse(value));
    } else if (type !== "radio" || checked) {
      into[name] = JSON.parse(value);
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
  for (const field of /** @type {NodeListOf<HTMLInputElement>} */ (
    form.querySelectorAll("input, select")
  )) {
    const chosen = field.name.split(".").reduce((outer, name) => outer?.[name], options);
    if (chosen === undefined) continue;
    if (field.matches("select")) field.value = JSON.stringify(chosen);
    else field.checked = [chosen].flat().includes(field.value === "on" || JSON.parse(field.value));
  }
}
