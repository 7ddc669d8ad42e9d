/** Wires the network's page together. */

import { calm, fill, find, h, onTap, set } from "../../shell/web/dom.js";
import { announce } from "../../shell/web/notices.js";
import { number, t, tn } from "../../shell/web/texts.js";
import { showChart } from "./chart.js";
import { inFull, numberField } from "./numbers.js";
import { attempt, downloadWorkbook, loadWeights } from "./server.js";
import { fresh, Shelf } from "./shelf.js";
import { mean, Trainer } from "./trainer.js";
import { Walk } from "./walk.js";

const RUNS = [1, 100, 1000, 10_000];
// In milliseconds: a run is spread out so that it can be watched, and no frame freezes the page.
const [RUN_TIME, FRAME_TIME] = [1200, 30];
// Judging more examples than this at every frame would take longer than the training.
const JUDGED_LIVE = 1000;

const input = (/** @type {string} */ selector) => /** @type {HTMLInputElement} */ (find(selector));

/** What only lessons of many examples need stays out of the first load. */
const laterParts = async () => await import("./learnt.js");

export async function load() {
  const shelf = new Shelf();
  const trainer = await shelf.fetch(shelf.name);
  return { shelf, trainer, parts: trainer.lesson.examples.length > 1 ? await laterParts() : null };
}

/**
 * @param {Awaited<ReturnType<typeof load>>} first
 * @param {AbortSignal} signal
 */
export function show(first, signal) {
  const page = new Page(first);
  // A phone may drop a hidden tab without a word. Capturing, this comes before the desk asks.
  for (const leaving of ["visibilitychange", "beforeunload", "pagehide"]) {
    addEventListener(leaving, () => first.shelf.save(), { signal, capture: true });
  }
  signal.addEventListener("abort", () => {
    page.stop();
    first.shelf.save();
  });
}

class Page {
  #shelf;
  #trainer;
  #parts;
  #walk;
  /** @type {import("./learnt.js").Learnt | null} */
  #learnt = null;
  /** @type {import("./upload.js").Upload | undefined} */
  #upload;
  /** Steps still to run. */
  #remaining = 0;
  #frame = 0;
  /** Counts the lessons asked for, so that a slow answer cannot replace a later one. */
  #asked = 0;
  #showRate = numberField(input("#rate"), (rate) => this.#edit("η", rate), {
    places: 6,
    allows: (rate) => rate >= 0 && rate <= 100,
    rule: t("The learning rate must be a number from 0 to 100."),
  });

  /** @param {Awaited<ReturnType<typeof load>>} first */
  constructor({ shelf, trainer, parts }) {
    this.#shelf = shelf;
    this.#trainer = trainer;
    this.#parts = parts;
    shelf.put(shelf.name, trainer);
    this.#walk = this.#build();
    this.#showAll();
    this.#wireLessons();
    this.#wireTraining();
  }

  stop() {
    this.#remaining = 0;
    cancelAnimationFrame(this.#frame);
  }

  #wireLessons() {
    for (const button of document.querySelectorAll("[data-preset]")) {
      onTap(button, () => this.#pick(button.getAttribute("data-preset") ?? ""));
    }
    onTap("#change-table", () => this.#openUpload());
    onTap("#again", () => this.#replace(this.#trainer.restarted()));
    onTap("#undo", () => this.#turn("undo"));
    onTap("#redo", () => this.#turn("redo"));
    onTap("#shuffle", () => this.#reweigh(2 + Math.floor(Math.random() * 1e9)));
    set(find("#hidden"), { onchange: () => this.#reweigh(1) });
    set(find("#steps"), {
      oninput: () => {
        this.#trainer.lesson.steps = input("#steps").valueAsNumber || this.#trainer.lesson.steps;
      },
    });
    onTap("#download", () =>
      attempt(find("#download-problem"), t("Writing the workbook…"), () =>
        downloadWorkbook({ ...this.#trainer.onScreen(), steps: input("#steps").valueAsNumber }),
      ),
    );
  }

  #wireTraining() {
    const runs = RUNS.map((n) => {
      const label = `+${number(n)}`;
      const name = `${label}: ${tn("Run {n} step", "Run {n} steps", n)}`;
      const look = n === 1000 ? "button primary" : "button";
      const onclick = () => this.#run(n);
      return h("button", { type: "button", class: look, "aria-label": name, onclick }, label);
    });
    fill(find("#runs"), runs);
    onTap("#train", () => this.#run(2000));
    onTap("#back", () => this.#goTo(this.#trainer.place - 1));
    onTap("#next", () => this.#goTo(this.#trainer.place + 1));
    set(find("#place"), { oninput: () => this.#goTo(input("#place").valueAsNumber) });
    const biases = input("[name=biases]");
    set(biases, { onchange: () => this.#edit("s", Number(biases.checked)) });
  }

  /**
   * Another preset comes back as it was left. The one on screen starts afresh.
   * @param {string} name
   */
  #pick(name) {
    const again = name === this.#shelf.name;
    if (name === "table" && (again || !this.#shelf.has(name))) return this.#openUpload();
    return this.#await(name, again ? fresh(name) : this.#shelf.fetch(name));
  }

  async #openUpload() {
    const { Upload } = await import("./upload.js");
    this.#upload ??= new Upload(this.#shelf.desk, async ({ lesson, working }) => {
      // A table kept from before a reload is taken down first, so that it can be set aside.
      if (this.#shelf.has("table")) this.#shelf.put("table", await this.#shelf.fetch("table"));
      await this.#await("table", Promise.resolve(new Trainer(lesson, working)), true);
    });
    await this.#upload.open();
  }

  /** @param {import("./shelf.js").Way} way */
  async #turn(way) {
    if (this.#shelf.aside[way].length === 0) return;
    const mine = ++this.#asked;
    const trainer = await this.#shelf.next(way);
    if (mine !== this.#asked) return;
    this.#shelf.turn(way, trainer);
    // It may be of another table than the one that was chosen last.
    this.#shelf.desk.put("in-use", null);
    this.#begin(trainer);
  }

  /**
   * The same examples and settings, with other weights.
   * @param {number} seed
   */
  async #reweigh(seed) {
    const [trainer, { name }] = [this.#trainer, this.#shelf];
    const { lesson } = trainer;
    const hidden = Number(input("#hidden").value);
    const loading = loadWeights(name, lesson, { seed, hidden }).then(({ working, ...givens }) => {
      const [inputs, , outputs] = lesson.shape;
      return trainer.restarted({ ...givens, shape: [inputs, hidden, outputs] }, working);
    });
    await this.#await(name, loading).catch((error) => {
      input("#hidden").value = String(this.#trainer.lesson.shape[1]);
      throw error;
    });
  }

  /**
   * @param {string} name
   * @param {Promise<Trainer>} loading
   * @param {boolean} [precious] as for `Shelf.put`
   */
  async #await(name, loading, precious) {
    const mine = ++this.#asked;
    const [trainer, parts] = await Promise.all([loading, name === "lesson" ? null : laterParts()]);
    if (mine !== this.#asked) return;
    this.#parts ??= parts;
    this.#shelf.put(name, trainer, precious);
    this.#begin(trainer);
  }

  /**
   * @param {Trainer} trainer
   * @param {boolean} [precious] as for `Shelf.put`
   */
  #replace(trainer, precious) {
    this.#shelf.put(this.#shelf.name, trainer, precious);
    this.#begin(trainer);
  }

  /** @param {Trainer} trainer */
  #begin(trainer) {
    this.stop();
    this.#trainer = trainer;
    this.#walk = this.#build();
    this.#showAll();
    this.#announceError();
  }

  #build() {
    const [trainer, { name }] = [this.#trainer, this.#shelf];
    const { lesson } = trainer;
    for (const button of document.querySelectorAll("[data-preset]")) {
      set(button, { "aria-pressed": button.getAttribute("data-preset") === name });
    }
    for (const about of document.querySelectorAll("[data-about]")) {
      set(about, { hidden: about.getAttribute("data-about") !== name });
    }
    for (const card of document.querySelectorAll(".for-many")) set(card, { hidden: true });
    this.#showAside();
    input("#hidden").value = String(lesson.shape[1]);
    input("[name=biases]").checked = lesson.train_biases;
    input("#steps").value = String(lesson.steps);
    fill(find("#error-name"), lesson.examples.length > 1 ? t("Mean error") : t("Error"));
    const drawing = {
      changed: () => this.#showAll(),
      erasing: () => {
        this.#shelf.setAside();
        this.#showAside();
      },
      cleared: (/** @type {Trainer} */ next) => this.#replace(next, true),
    };
    const parts = lesson.examples.length > 1 && this.#parts;
    this.#learnt = parts ? new parts.Learnt(trainer, name, drawing) : null;
    return new Walk(
      trainer,
      (symbol, value) => this.#edit(symbol, value),
      (place) => this.#goTo(place),
    );
  }

  #showAside() {
    const { undo, redo } = this.#shelf.aside;
    // Both stay where they are, so that a second tap cannot land on the other.
    set(find("#undo"), { "aria-disabled": undo.length === 0 });
    set(find("#redo"), { "aria-disabled": redo.length === 0 });
    find("#aside").hidden = undo.length + redo.length === 0;
  }

  #showAll() {
    const trainer = this.#trainer;
    const { lesson, trainedOn } = trainer;
    this.#walk.show();
    this.#showRate(lesson.rate);
    showChart(trainer);
    fill(find("#done"), number(trainer.done));
    if (this.#remaining > 0 && lesson.examples.length > JUDGED_LIVE) return this.#learnt?.show();
    const answers = trainer.answers(lesson.examples);
    fill(find("#error"), inFull(mean(answers.slice(0, trainedOn).map(({ error }) => error))));
    this.#learnt?.show(answers);
  }

  /**
   * @param {string} symbol
   * @param {number} value
   */
  #edit(symbol, value) {
    this.stop();
    this.#trainer.set(symbol, value);
    this.#showAll();
  }

  /** @param {number} place */
  #goTo(place) {
    const [done, running] = [this.#trainer.done, this.#remaining > 0];
    this.stop();
    this.#trainer.goTo(place);
    if (running || this.#trainer.done !== done) this.#showAll();
    announce(...this.#walk.show());
    this.#walk.reveal();
  }

  /** @param {number} steps */
  #run(steps) {
    const [total, start] = [this.#remaining + steps, performance.now()];
    const duration = calm() || total === 1 ? 0 : RUN_TIME;
    const runFrame = () => {
      const now = performance.now();
      const due = now - start < duration ? total * (1 - (now - start) / duration) : 0;
      while (this.#remaining > due && performance.now() < now + FRAME_TIME) {
        this.#trainer.step();
        this.#remaining--;
      }
      if (this.#remaining === 0 || !calm()) this.#showAll();
      if (this.#remaining > 0) this.#frame = requestAnimationFrame(runFrame);
      else this.#announceError();
    };
    this.stop();
    this.#remaining = total;
    runFrame();
  }

  #announceError() {
    const error = find("#error").textContent ?? "";
    const n = this.#trainer.done;
    announce(
      tn("After {n} step the error is {error}.", "After {n} steps the error is {error}.", n, {
        error,
      }),
    );
  }
}
