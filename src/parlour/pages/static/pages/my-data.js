/** Moving progress to another device, and deleting it. */

import { complain, request } from "../shell/api.js";
import { find, h } from "../shell/dom.js";
import { forgetAll } from "../shell/memory.js";
import { t, tn } from "../shell/texts.js";
import { confirm, openDialog } from "../shell/widgets.js";

/** @param {{code: string, seconds: number}} offer */
function showCode({ code, seconds }) {
  const lasts = tn(
    "It works once, for {n} minute.",
    "It works once, for {n} minutes.",
    seconds / 60,
  );
  openDialog(
    t("Your code"),
    h("p", { class: "transfer-code" }, code.replace(/(.{4})(?=.)/g, "$1-")),
    h("p", {}, t("On the other device, open “My progress” and choose “Enter a code”."), " ", lasts),
  );
}

find("#offer").addEventListener("click", () => {
  request("POST", "/api/me/transfer").then(showCode, complain);
});

find("#redeem form").addEventListener("submit", (event) => {
  event.preventDefault();
  const { value } = /** @type {HTMLInputElement} */ (find("#redeem input"));
  request("POST", "/api/me/transfer/redeem", { code: value }).then(
    () => location.reload(),
    complain,
  );
});

find("#delete").addEventListener("click", async () => {
  const consequence = t("Your games, stars and records go for good, on all your devices.");
  if (!(await confirm(t("Delete everything?"), consequence, t("Delete")))) return;
  request("DELETE", "/api/me").then(() => {
    forgetAll();
    location.reload();
  }, complain);
});
