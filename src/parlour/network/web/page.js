/** Wires the network's page together. */

import { link } from "../../shell/web/addresses.js";
import { calm, fill, find, h, onTap, set } from "../../shell/web/dom.js";
import { rewrite } from "../../shell/web/navigation.js";
import { announce } from "../../shell/web/notices.js";
import { share } from "../../shell/web/share.js";
import { number, t, tn } from "../../shell/web/texts.js";
import { addressed, addressOf } from "./address.js";
import { showChart } from "./chart.js";
import { arrange } from "./layout.js";
import { inFull, numberField } from "./numbers.js";
import { attempt, downloadWorkbook, loadWeights } from "./server.js";
import { fresh, Shelf } from "./shelf.js";
import { mean, Trainer } from "./trainer.js";
import { Walk } from "./walk.js";

const RUNS = [1, 100, 1000, 10_000];
// In milliseconds: a run is spread out so that it can be watched, and no frame freezes the page.
const [RUN_TIME, FRAME_TIME] = [1200, 30];
// A run that is overdue has longer frames, or drawing would take most of its time.
const LATE_FRAME_TIME = 120;
const ADDRESS_PAUSE = 400;
// Judging more examples than this at every frame would take longer than the training.
const JUDGED_LIVE = 1000;

const input = (/** @type {string} */ selector) => /** @type {HTMLInputElement} */ (find(selector));

/** What only lessons of many examples need stays out of the first load. */
const laterParts = async () => await import("./learnt.js");

/** @param {URL} url */
export async function load(url) {
  const shelf = new Shelf();
  const trainer = await addressed(url.searchParams, shelf);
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
    page.leave();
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
  #pause = 0;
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
    this.#wireLessons();
    this.#wireTraining();
    this.#walk = this.#build();
    this.#showAll();
  }

  stop() {
    this.#remaining = 0;
    cancelAnimationFrame(this.#frame);
  }

  /** An answer that is still on its way must not touch the next screen. */
  leave() {
    this.#asked++;
    clearTimeout(this.#pause);
    this.stop();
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
    onTap("#send", () => share(link(addressOf(this.#shelf.name, this.#trainer))));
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
      const onclick = () => this.#run(n);
      return h(
        "button",
        { type: "button", class: "button", "data-steps": n, "aria-label": name, onclick },
        label,
      );
    });
    fill(find("#runs"), runs);
    onTap("#train", () => {
      const { lesson, done } = this.#trainer;
      // Up to the next whole training, so one that was cut short is finished, and not doubled.
      if (this.#remaining === 0) this.#run(lesson.enough - (done % lesson.enough));
    });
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
    this.#upload ??= new Upload(this.#shelf, async ({ lesson, working }, source) => {
      // A table kept from before a reload is taken down first, so that it can be set aside.
      if (this.#shelf.has("table")) this.#shelf.put("table", await this.#shelf.fetch("table"));
      const trainer = new Trainer(lesson, working);
      await this.#await("table", Promise.resolve(trainer), true);
      if (this.#trainer === trainer) this.#shelf.source = source;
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
    const loading = loadWeights(name, lesson, { seed, hidden }).then(({ working, ...givens }) =>
      trainer.restarted(givens, working),
    );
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
    arrange(name, this.#shelf.desk);
    this.#showAddress();
    fill(find("#chosen"), lesson.notes);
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
    find('[data-steps="1000"]').classList.toggle("primary", name === "lesson");
    const parts = lesson.examples.length > 1 && this.#parts;
    this.#learnt = parts ? new parts.Learnt(trainer, name, drawing) : null;
    return new Walk(
      trainer,
      (symbol, value) => this.#edit(symbol, value),
      (place) => this.#goTo(place),
    );
  }

  /** A bare address stays bare on the first lesson, where it means the tab's own work. */
  #showAddress() {
    const { name, desk } = this.#shelf;
    if (name === "lesson" && !location.search) return;
    const path = addressOf(name, this.#trainer);
    rewrite(path);
    desk.put("address", path);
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
    const finished = trainer.done >= lesson.enough && this.#remaining === 0;
    fill(find("#train span"), finished ? t("Train more") : t("Train"));
    set(find("#train"), { "aria-busy": this.#remaining > 0 || null });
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
    // Safari refuses to change the address as often as a held arrow key asks.
    clearTimeout(this.#pause);
    this.#pause = setTimeout(() => this.#showAddress(), ADDRESS_PAUSE);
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
      const until = now + (due > 0 ? FRAME_TIME : LATE_FRAME_TIME);
      while (this.#remaining > due && performance.now() < until) {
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
      ...(this.#learnt ? [...find("#verdict").children].map((part) => part.textContent ?? "") : []),
    );
  }
}
