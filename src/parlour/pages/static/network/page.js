/** Wires the network's page together. */

import { calm, fill, find, h, set } from "../shell/dom.js";
import { announce, toast } from "../shell/notices.js";
import { complain, Problem } from "../shell/problem.js";
import { number, t, tn } from "../shell/texts.js";
import { showChart } from "./chart.js";
import { Diagram } from "./diagram.js";
import { showLine } from "./line.js";
import { digits, inFull, numberField } from "./numbers.js";
import { results } from "./results.js";
import { downloadWorkbook, loadPreset, loadTable, loadWorking, tableOf } from "./server.js";
import { mean, Trainer } from "./trainer.js";

const RUNS = [1, 100, 1000, 10_000];
// In milliseconds: a run is spread out so that it can be watched, and no frame freezes the page.
const [RUN_TIME, FRAME_TIME] = [1200, 30];
const SAVED = "parlour.network";

const input = (/** @type {string} */ selector) => /** @type {HTMLInputElement} */ (find(selector));

/** The work that this tab has kept, or else the first lesson. */
export async function load() {
  try {
    const saved = JSON.parse(sessionStorage.getItem(SAVED) ?? "null");
    if (saved) {
      const kept = new Trainer(saved.lesson, await loadWorking(saved.lesson.shape), saved.progress);
      return { preset: saved.preset, trainer: kept, place: saved.place };
    }
  } catch {
    // Storage is blocked, or what it holds is of no use.
  }
  const { lesson, working } = await loadPreset("lesson");
  return { preset: "lesson", trainer: new Trainer(lesson, working), place: 0 };
}

/**
 * @param {Awaited<ReturnType<typeof load>>} first
 * @param {AbortSignal} signal
 */
export function show(first, signal) {
  const [slider, biases, hidden] = ["#place", "[name=biases]", "#hidden"].map(input);

  let preset = "lesson";
  /** @type {Trainer} */
  let trainer;
  /** @type {Diagram} */
  let diagram;
  /** @type {ReturnType<typeof results>} */
  let showResults;
  /** Which of `lines()` is in hand. */
  let place = 0;
  /** Steps still to run. */
  let remaining = 0;
  let frame = 0;
  /** Counts the lessons asked for, so that a slow answer cannot replace a later one. */
  let asked = 0;

  const lines = () =>
    trainer.working.lines.filter((line) => trainer.lesson.train_biases || !line.for_biases);

  const showRate = numberField(input("#rate"), (rate) => edit("η", rate), {
    places: 6,
    allows: (rate) => rate >= 0 && rate <= 100,
    rule: t("The learning rate must be a number from 0 to 100."),
  });

  /**
   * @param {string} name
   * @param {Trainer} next
   */
  function begin(name, next) {
    [preset, trainer, place, remaining] = [name, next, 0, 0];
    diagram = new Diagram(trainer, edit);
    showResults = results(trainer, preset === "patch");
    for (const button of document.querySelectorAll("[data-preset]")) {
      set(button, { "aria-pressed": button.getAttribute("data-preset") === preset });
    }
    for (const about of document.querySelectorAll("[data-about]")) {
      set(about, { hidden: about.getAttribute("data-about") !== preset });
    }
    const stages = Object.entries(trainer.working.stages).map(([stage, { name }]) => {
      const onclick = () => goTo(lines().findIndex((line) => line.stage === stage));
      return h("button", { type: "button", class: "choice", "data-stage": stage, onclick }, name);
    });
    fill(find("#stages"), stages);
    hidden.value = String(trainer.lesson.shape[1]);
    biases.checked = trainer.lesson.train_biases;
    input("#steps").value = String(trainer.lesson.steps);
    fill(find("#error-name"), trainer.trainedOn > 1 ? t("Mean error") : t("Error"));
    showAll();
  }

  function showPlace() {
    const all = lines();
    const line = all[place];
    diagram.show(all.slice(0, place + 1));
    set(slider, { max: all.length - 1, "aria-valuetext": line.title });
    slider.value = String(place);
    set(find("#back"), { "aria-disabled": place === 0 && !trainer.canGoBack });
    for (const button of find("#stages").children) {
      set(button, { "aria-pressed": button.getAttribute("data-stage") === line.stage });
    }
    return showLine(trainer, line);
  }

  function showAll() {
    const { lesson, example, trainedOn } = trainer;
    showPlace();
    showRate(lesson.rate);
    showChart(trainer);
    fill(find("#done"), number(trainer.done));
    const note = t("This step learns from example {number}, scaled to suit the network.", {
      number: example[0],
    });
    const given = [...example[1], ...example[2]].map(
      (x, i) => `${lesson.names[i]} = ${digits(x, 6)}`,
    );
    const spelt = given.length <= 3 && h("b", {}, ` ${given.join("; ")}`);
    fill(find("#example"), lesson.examples.length > 1 && [note, spelt]);
    // Judging a long table at every frame would take longer than the training.
    if (remaining > 0 && lesson.examples.length > 1000) return;
    const answers = trainer.answers(lesson.examples);
    fill(find("#error"), inFull(mean(answers.slice(0, trainedOn).map(({ error }) => error))));
    showResults(answers);
  }

  /**
   * @param {string} symbol
   * @param {number} value
   */
  function edit(symbol, value) {
    const line = lines()[place];
    trainer.set(symbol, value);
    // The switch adds or removes the biases' lines.
    const all = trainer.working.lines;
    place = lines().findLastIndex((other) => all.indexOf(other) <= all.indexOf(line));
    remaining = 0;
    showAll();
  }

  /**
   * Past either end lies the next step, or the one before.
   * @param {number} wanted
   */
  function goTo(wanted) {
    const [count, done, running] = [lines().length, trainer.done, remaining > 0];
    if (wanted < 0 && !trainer.canGoBack) return;
    if (wanted < 0) trainer.stepBack();
    if (wanted >= count) trainer.step();
    [place, remaining] = [(wanted + count) % count, 0];
    if (running || trainer.done !== done) showAll();
    announce(...showPlace());
    diagram.reveal();
  }

  /** @param {number} steps */
  function run(steps) {
    [place, remaining] = [0, remaining + steps];
    const [total, start] = [remaining, performance.now()];
    const duration = calm() || total === 1 ? 0 : RUN_TIME;

    function runFrame() {
      if (remaining === 0) return;
      const now = performance.now();
      const due = now - start < duration ? total * (1 - (now - start) / duration) : 0;
      for (; remaining > due && performance.now() < now + FRAME_TIME; remaining--) trainer.step();
      if (remaining === 0 || !calm()) showAll();
      if (remaining > 0) frame = requestAnimationFrame(runFrame);
      else announceError();
    }

    cancelAnimationFrame(frame);
    runFrame();
  }

  function announceError() {
    const error = find("#error").textContent ?? "";
    const n = trainer.done;
    announce(
      tn("After {n} step the error is {error}.", "After {n} steps the error is {error}.", n, {
        error,
      }),
    );
  }

  /**
   * @param {string} name
   * @param {import("./server.js").Loaded} loading
   * @param {Partial<import("./trainer.js").Lesson>} [kept]
   */
  async function take(name, loading, kept = {}) {
    const mine = ++asked;
    const { lesson, working } = await loading;
    if (mine !== asked) return;
    begin(name, new Trainer({ ...lesson, ...kept }, working));
    announceError();
  }

  /**
   * The same examples and settings, with other weights.
   * @param {number} seed
   */
  function rebuild(seed) {
    const { examples, rate, train_biases, steps, shape } = trainer.lesson;
    const options = { seed, hidden: Number(hidden.value) };
    const loading =
      preset === "table"
        ? loadTable(tableOf(trainer.lesson), { ...options, targets: shape[2] })
        : loadPreset(preset, options);
    take(preset, loading, { examples, rate, train_biases, steps }).catch((error) => {
      hidden.value = String(trainer.lesson.shape[1]);
      complain(error);
    });
  }

  /**
   * Work that a button starts, and whose refusal stays on screen until the next try.
   * @param {HTMLElement} button
   * @param {HTMLElement} problem
   * @param {string} message
   * @param {() => Promise<void>} work
   */
  async function attempt(button, problem, message, work) {
    if (button.hasAttribute("aria-disabled")) return;
    set(button, { "aria-disabled": true });
    fill(problem);
    const hide = toast(message, { lasting: true });
    try {
      await work();
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      fill(problem, error.message);
    } finally {
      hide();
      set(button, { "aria-disabled": null });
    }
  }

  function upload() {
    const [file] = input("#file").files ?? [];
    if (!file) return;
    attempt(find("#choose"), find("#file-problem"), t("Reading the table…"), async () => {
      await take("table", loadTable(file, { targets: Number(input("#targets").value) }));
      /** @type {HTMLDialogElement} */ (find("#own")).close();
    }).finally(() => {
      // So that the same file, once mended, can be chosen again.
      input("#file").value = "";
    });
  }

  function download() {
    trainer.lesson.steps = input("#steps").valueAsNumber;
    attempt(find("#download button"), find("#download-problem"), t("Writing the workbook…"), () =>
      downloadWorkbook(trainer.onScreen()),
    );
  }

  /** A reload, or a change of language, keeps the work. Closing the tab forgets it. */
  function save() {
    const { lesson, progress } = trainer;
    try {
      sessionStorage.removeItem(SAVED);
      sessionStorage.setItem(SAVED, JSON.stringify({ preset, lesson, progress, place }));
    } catch {
      // Storage is blocked or too small, and the page will start afresh.
    }
  }

  begin(first.preset, first.trainer);
  place = first.place;
  showPlace();

  for (const button of document.querySelectorAll("[data-preset]:not([data-opens])")) {
    const name = button.getAttribute("data-preset") ?? "";
    set(button, { onclick: () => take(name, loadPreset(name)).catch(complain) });
  }
  fill(
    find("#runs"),
    RUNS.map((n) => {
      const label = `+${number(n)}`;
      const name = `${label}: ${tn("Run {n} step", "Run {n} steps", n)}`;
      const look = n === 1000 ? "button primary" : "button";
      return h(
        "button",
        { type: "button", class: look, "aria-label": name, onclick: () => run(n) },
        label,
      );
    }),
  );
  set(find("#back"), { onclick: () => goTo(place - 1) });
  set(find("#next"), { onclick: () => goTo(place + 1) });
  set(slider, { oninput: () => goTo(slider.valueAsNumber) });
  set(biases, { onchange: () => edit("s", Number(biases.checked)) });
  set(hidden, { onchange: () => rebuild(1) });
  set(find("#shuffle"), { onclick: () => rebuild(2 + Math.floor(Math.random() * 1e9)) });
  set(find("#again"), {
    onclick() {
      trainer.startOver();
      [place, remaining] = [0, 0];
      showAll();
      announceError();
    },
  });
  set(find("#choose"), { onclick: () => input("#file").click() });
  set(input("#file"), { onchange: upload });
  set(find("#download"), { onsubmit: download });
  addEventListener("pagehide", save, { signal });
  signal.addEventListener("abort", () => {
    cancelAnimationFrame(frame);
    save();
  });
}
