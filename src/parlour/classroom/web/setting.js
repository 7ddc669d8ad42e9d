/** Setting homework: a ready-made week, or a list of one's own. */

import { call } from "../../shell/web/call.js";
import { fill, find, h, onTap, set } from "../../shell/web/dom.js";
import { recall, remember } from "../../shell/web/memory.js";
import { go } from "../../shell/web/navigation.js";
import { t, tn } from "../../shell/web/texts.js";
import { button } from "../../shell/web/widgets.js";
import { dayOf, endOfDay } from "./dates.js";
import { Draft } from "./draft.js";
import { refusing } from "./refusal.js";

const WEEK = 7 * 24 * 60 * 60 * 1000;
const MOST_UNDONE = 30;

/**
 * @typedef {object} Sort of task
 * @property {string} label
 * @property {string} [asks] what its number means, if it has one
 * @property {(number: number, nth: number) => object} task
 */

/** @type {(label: string, level: string) => Sort} */
const codes = (label, level) => ({ label, task: () => ({ game: "icecream", level }) });

/** @type {(label: string, game: string) => Sort} */
const puzzles = (label, game) => ({
  label,
  asks: t("From number"),
  task: (first, nth) => ({ game, puzzle: first + nth }),
});

/** @type {Record<string, Sort>} */
const SORTS = {
  junior: codes(t("Junior codes"), "junior"),
  easy: codes(t("Easy codes"), "easy"),
  medium: codes(t("Medium codes"), "medium"),
  hard: codes(t("Hard codes"), "hard"),
  codePuzzles: puzzles(t("Code puzzles"), "icecream"),
  boardPuzzles: puzzles(t("Board puzzles"), "fields"),
  boards: {
    label: t("Boards"),
    asks: t("Level"),
    task: (level) => ({ game: "fields", level, surprise: true }),
  },
};

/** A sort of task, how many of it, and its number. @typedef {[string, number, number?]} Part */

/** @type {{label: string, about: string, parts: Part[]}[]} */
const SETS = [
  {
    label: t("First steps"),
    about: t("A little of both games"),
    parts: [
      ["junior", 1],
      ["codePuzzles", 3, 1],
      ["easy", 1],
      ["boardPuzzles", 3, 1],
    ],
  },
  {
    label: t("Deduction"),
    about: t("What each peg rules out"),
    parts: [
      ["easy", 1],
      ["codePuzzles", 4, 17],
      ["medium", 3],
    ],
  },
  {
    label: t("Planning ahead"),
    about: t("What falls where"),
    parts: [
      ["boardPuzzles", 3, 13],
      ["boardPuzzles", 3, 25],
      ["boards", 2, 2],
    ],
  },
  {
    label: t("A challenge"),
    about: t("For those who know both"),
    parts: [
      ["codePuzzles", 3, 49],
      ["hard", 2],
      ["boardPuzzles", 2, 49],
      ["boards", 1, 9],
    ],
  },
];

/** The tasks on show, and the ready-made week that they began as. @typedef {{week: number, parts: Part[]}} List */

export function show() {
  const [name, title, due] = ["#name", "#title", "#due"].map(
    (id) => /** @type {HTMLInputElement} */ (find(id)),
  );
  const most = Number(find("#set").dataset.most);
  const draft = new Draft("homework");
  /** The present list last, after those that Undo brings back. @type {List[]} */
  let lists = draft.read("lists") ?? [{ week: 0, parts: SETS[0].parts }];
  const list = () => lists[lists.length - 1];
  const tasks = () => list().parts.flatMap((part) => tasksOf(part, most));
  const count = () => fill(find("#count"), tn("{n} task", "{n} tasks", tasks().length));

  /** @param {List[]} changed */
  function keep(changed) {
    lists = changed.slice(-MOST_UNDONE);
    draft.write("lists", lists);
    count();
  }

  /** @param {Partial<List>} change */
  function alter(change) {
    keep([...lists, { ...list(), ...change }]);
    showList();
  }

  function showList() {
    const lines = list().parts.map((part, index) =>
      lineOf(part, most, () => {
        alter({ parts: list().parts.filter((_, other) => other !== index) });
        find("#undo").focus();
      }),
    );
    fill(find("#parts"), lines);
    weeks[list().week].checked = true;
    find("#undo").hidden = lists.length === 1;
    count();
  }

  const weeks = SETS.map(({ parts }, week) =>
    h("input", { type: "radio", name: "set", onchange: () => alter({ week, parts }) }),
  );
  fill(
    find("#sets"),
    SETS.map(({ label, about }, week) =>
      h("label", { class: "choice" }, weeks[week], label, h("small", {}, about)),
    ),
  );
  showList();
  find("#parts").addEventListener("input", () => {
    const parts = [...find("#parts").children].map(partOf);
    keep([...lists.slice(0, -1), { ...list(), parts }]);
  });
  name.value ||= recall("room-name", "");
  due.value ||= dayOf(new Date(Date.now() + WEEK));
  due.min = dayOf(new Date());
  for (const field of [name, title, due]) draft.keep(field);
  onTap("#add", () => {
    alter({ parts: [...list().parts, ["easy", 1]] });
    find("#parts li:last-child select").focus();
  });
  onTap("#undo", () => {
    keep(lists.slice(0, -1));
    showList();
    if (lists.length === 1) find("#add").focus();
  });
  onTap("#set", () =>
    refusing(find("#refusal"), async () => {
      const plan = { tasks: tasks(), title: title.value, due: endOfDay(due.value) };
      const room = await call("make_room", {
        kind: "homework",
        name: name.value,
        plays: false,
        plan,
      });
      remember("room-name", name.value);
      draft.drop();
      await go(`rooms/${room.code}/class`);
    }),
  );
}

/**
 * @param {Part} part
 * @param {number} most tasks in all
 * @param {() => void} remove
 */
function lineOf([sort, times, number = 1], most, remove) {
  const options = Object.entries(SORTS).map(([value, { label }]) =>
    h("option", { value, selected: value === sort }, label),
  );
  const select = h("select", { class: "input", onchange: () => ask() }, options);
  const whole = { class: "input", type: "number", min: 1, required: true };
  const asked = field("", h("input", { ...whole, name: "number", value: number }));
  const line = h(
    "li",
    { class: "part" },
    field(t("Kind of task"), select),
    field(t("How many"), h("input", { ...whole, name: "times", value: times, max: most })),
    asked,
    button(t("Remove"), remove, { icon: "bin", kind: "quiet square" }),
  );
  function ask() {
    const { asks } = SORTS[select.value];
    fill(find("span", asked), asks);
    set(find("input", asked), { disabled: !asks });
    asked.hidden = !asks;
  }
  ask();
  return line;
}

/** @type {(label: string, control: Element) => HTMLElement} */
const field = (label, control) => h("label", { class: "field" }, h("span", {}, label), control);

/**
 * @param {Element} line
 * @returns {Part}
 */
function partOf(line) {
  const [sort, times, number] = ["select", '[name="times"]', '[name="number"]'].map(
    (selector) => /** @type {HTMLInputElement} */ (find(selector, line)).value,
  );
  return [sort, Number(times), Number(number)];
}

/** @type {(part: Part, most: number) => object[]} */
const tasksOf = ([sort, times, number = 1], most) =>
  Array.from({ length: Math.min(times, most) }, (_, nth) => SORTS[sort].task(number, nth));
