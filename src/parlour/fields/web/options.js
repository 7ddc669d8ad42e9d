/** @param {HTMLElement} form holds `_options.html` */
export function enliven(form) {
  // Some of a class will know the Journey's boards by heart.
  for (const surprise of form.querySelectorAll("input")) surprise.checked = true;
}
