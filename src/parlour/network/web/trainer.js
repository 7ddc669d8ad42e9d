/** Trains the network by working through the lines that the server wrote out for one step. */

/** @typedef {Parlour.LessonView["examples"][number]} Example */
/** @typedef {ReturnType<Trainer["answers"]>[number]} Answer */
/**
 * Each is the trainer's field of that name.
 * @typedef {object} Progress
 * @property {number[]} givens
 * @property {number} [done]
 * @property {number[]} errors
 * @property {number[]} tests
 * @property {number[]} start
 * @property {number} place
 * @property {number[][]} [earlier]
 * @property {Record<number, Record<string, number>>} [typed]
 * @property {boolean} [edited]
 * @property {number[]} [trial]
 * @property {number[]} [axes]
 */

/** @satisfies {Record<Parlour.LineView["rule"], (values: Float64Array, uses: number[]) => number>} */
const RULES = {
  dot(v, uses) {
    let sum = 0;
    for (let i = 0; i < uses.length; i += 2) {
      sum += i + 1 < uses.length ? v[uses[i]] * v[uses[i + 1]] : v[uses[i]];
    }
    return sum;
  },
  sigmoid: (v, uses) => 1 / (1 + Math.exp(-v[uses[0]])),
  half_square: (v, uses) => 0.5 * (v[uses[0]] - v[uses[1]]) ** 2,
  total: (v, uses) => uses.reduce((sum, i) => sum + v[i], 0),
  difference: (v, uses) => v[uses[0]] - v[uses[1]],
  slope: (v, uses) => v[uses[0]] * (1 - v[uses[0]]),
  descend(v, uses) {
    let move = 1;
    for (let i = 1; i < uses.length; i++) move *= v[uses[i]];
    return v[uses[0]] - move;
  },
};

const STEPS_BACK = 200;
const KEPT_ERRORS = 4000;

export class Trainer {
  /** The error that each finished step began with. @type {number[]} */
  errors = [];
  /** The same for the example held out whose turn it was. @type {number[]} */
  tests = [];
  /** The mean errors before the first step, of those trained on and those held out. @type {number[]} */
  #start = [];
  /** Which of `lines` is in hand. */
  place = 0;
  /** The inputs of the learner's new example. @type {number[] | undefined} */
  trial;
  /** The columns that the picture shows. @type {number[] | undefined} */
  axes;
  #edited = false;
  /** The weights and biases before each of the latest steps. @type {number[][]} */
  #earlier = [];
  /**
   * The weights and biases that the learner typed, by step. They hold whenever that step is reached.
   * @type {Record<number, Record<string, number>>}
   */
  #typed = {};
  #slots;
  #values;
  /** For questions that leave the step in hand alone. */
  #scratch;
  #program;
  #forward;
  #givens;
  #updated;

  /**
   * @param {Parlour.LessonView} lesson its weights and biases stay those of the start
   * @param {Parlour.WorkingView} working
   * @param {Progress} [progress]
   */
  constructor(lesson, working, progress) {
    this.lesson = structuredClone(lesson);
    this.working = working;
    const units = [...working.hidden, ...working.output];
    this.weights = units.flatMap((unit) => unit.weights);
    this.biases = units.map((unit) => unit.bias);
    this.columns = [...working.inputs, ...working.targets];
    const givens = [...this.weights, ...this.biases];
    const symbols = [...this.columns, ...givens, "η", "s", ...working.lines.map((l) => l.symbol)];
    this.#slots = Object.fromEntries(symbols.map((symbol, slot) => [symbol, slot]));
    this.#values = new Float64Array(symbols.length);
    this.#scratch = new Float64Array(symbols.length);
    this.#givens = givens.map((symbol) => this.#slots[symbol]);
    this.#updated = givens.map((symbol) => this.#slots[`${symbol}′`]);
    this.#program = working.lines.map(({ symbol, rule, uses }) => ({
      slot: this.#slots[symbol],
      rule: RULES[rule],
      uses: uses.map((used) => this.#slots[used]),
    }));
    this.#forward = this.#program.slice(0, working.lines.findIndex((l) => l.symbol === "E") + 1);
    this.errors = spread(progress?.errors ?? [], progress?.done);
    this.tests = spread(progress?.tests ?? [], progress?.done);
    this.#start = progress?.start ?? [];
    this.place = progress?.place ?? 0;
    this.#earlier = progress?.earlier ?? [];
    this.#typed = progress?.typed ?? {};
    this.#edited = progress?.edited ?? !!progress;
    this.trial = progress?.trial;
    this.axes = progress?.axes;
    this.#stand(progress?.givens ?? [...lesson.weights, ...lesson.biases]);
  }

  get done() {
    return this.errors.length;
  }

  get trainedOn() {
    return this.lesson.examples.length - this.lesson.held_out;
  }

  /** The example of the step in hand. */
  get example() {
    return this.lesson.examples[this.done % this.trainedOn];
  }

  /** The biases' lines are left out while they are fixed. */
  get lines() {
    return this.working.lines.filter((line) => this.lesson.train_biases || !line.for_biases);
  }

  /** Whether replacing it would lose something. */
  get workedOn() {
    return this.#edited || this.done > 0;
  }

  /** The error on the example held out whose turn it is. */
  get test() {
    const { examples, held_out } = this.lesson;
    const [, inputs, targets] = examples[this.trainedOn + (this.done % held_out)];
    return this.#ask([...inputs, ...targets])[this.#slots.E];
  }

  get start() {
    if (this.done > 0) return this.#start;
    const errors = this.answers(this.lesson.examples).map(({ error }) => error);
    return [mean(errors.slice(0, this.trainedOn)), mean(errors.slice(this.trainedOn))];
  }

  get canGoBack() {
    return this.#earlier.length > 0;
  }

  /** @returns {{lesson: Parlour.LessonView, progress: Progress}} */
  get saved() {
    const { lesson, done, place, trial, axes } = this;
    const [errors, tests] = [this.errors, this.tests].map(thinned);
    const own = { start: this.#start, earlier: this.#earlier, typed: this.#typed };
    const shown = { givens: this.#present, done, errors, tests, place, trial, axes };
    return { lesson, progress: { ...own, ...shown, edited: this.#edited } };
  }

  /** The weights, then the biases. */
  get #present() {
    return this.#givens.map((slot) => this.#values[slot]);
  }

  /**
   * At its first step, with the learner's new example and the picture's sides as they are.
   * @param {Partial<Parlour.LessonView>} [changes]
   * @param {Parlour.WorkingView} [working]
   */
  restarted(changes, working = this.working) {
    const next = new Trainer({ ...this.lesson, ...changes }, working);
    return Object.assign(next, structuredClone({ trial: this.trial, axes: this.axes }));
  }

  /** For a change that the trainer does not make itself, such as to the new example. */
  touch() {
    this.#edited = true;
  }

  /** @param {string} symbol */
  value(symbol) {
    return this.#values[this.#slots[symbol]];
  }

  /**
   * Change a given. Before the first step, a weight or a bias changes for every fresh start too.
   * @param {string} symbol
   * @param {number} value
   */
  set(symbol, value) {
    const { lesson, working } = this;
    const inHand = working.lines.indexOf(this.lines[this.place]);
    if (symbol === "η") lesson.rate = value;
    else if (symbol === "s") lesson.train_biases = value === 1;
    else if (working.inputs.includes(symbol)) {
      this.example[1][working.inputs.indexOf(symbol)] = value;
    } else if (working.targets.includes(symbol)) {
      this.example[2][working.targets.indexOf(symbol)] = value;
    }
    this.#values[this.#slots[symbol]] = value;
    if (this.done === 0) Object.assign(lesson, this.#network());
    else if (this.#givens.includes(this.#slots[symbol])) {
      this.#typed[this.done] = { ...this.#typed[this.done], [symbol]: value };
    }
    // The switch adds or removes the biases' lines.
    this.place = this.lines.filter((line) => working.lines.indexOf(line) <= inHand).length - 1;
    this.#edited = true;
    this.#stand(this.#present);
  }

  /**
   * For a lesson of numbers. Its scales stay, or the network's answers would change with no step.
   * @param {Example[]} trained
   * @param {Example[]} held
   */
  setExamples(trained, held) {
    Object.assign(this.lesson, { examples: [...trained, ...held], held_out: held.length });
    this.#edited = true;
    this.#stand(this.#present);
  }

  step() {
    this.#start = this.start;
    if (this.lesson.held_out) this.tests.push(this.test);
    this.errors.push(this.value("E"));
    if (this.#earlier.push(this.#present) > STEPS_BACK) this.#earlier.shift();
    const [givens, typed] = [
      this.#updated.map((slot) => this.#values[slot]),
      this.#typed[this.done],
    ];
    for (const symbol in typed) givens[this.#givens.indexOf(this.#slots[symbol])] = typed[symbol];
    this.#stand(givens);
    this.place = 0;
  }

  /**
   * Past either end of the lines lies the next step, or the one before.
   * @param {number} place
   */
  goTo(place) {
    const count = this.lines.length;
    if (place >= count) return this.step();
    if (place < 0) {
      const givens = this.#earlier.pop();
      if (!givens) return;
      this.errors.pop();
      this.tests.splice(this.done);
      this.#stand(givens);
    }
    this.place = (place + count) % count;
  }

  /**
   * What the network makes of some inputs. A class is predicted by its place among the classes.
   * @param {number[]} row the table's columns, with or without the targets
   */
  predict(row) {
    const values = this.#ask(row);
    const { feeds, shape } = this.lesson;
    const [hidden, outputs] = [this.working.hidden, this.working.output].map((units) =>
      units.map((unit) => values[this.#slots[unit.name]]),
    );
    const scales = feeds.slice(shape[0]);
    if (scales.some(({ word }) => word !== null)) {
      return { hidden, outputs, predictions: [classOf(outputs)] };
    }
    const predictions = outputs.map((value, i) => {
      if (!scales[i]) return value;
      const { least, greatest, low, high } = scales[i];
      return least + (greatest - least) * ((value - low) / (high - low));
    });
    return { hidden, outputs, predictions };
  }

  /** @param {Example[]} examples */
  answers(examples) {
    const named = this.lesson.words[this.lesson.words.length - 1].length > 0;
    return examples.map(([, inputs, targets]) => {
      const { outputs, predictions } = this.predict([...inputs, ...targets]);
      const wanted = this.working.targets.map((symbol) => this.#scratch[this.#slots[symbol]]);
      return {
        outputs,
        predictions,
        error: this.#scratch[this.#slots.E],
        miss: mean(predictions.map((value, i) => Math.abs(value - targets[i]))),
        right: named
          ? predictions[0] === targets[0]
          : outputs.every((value, i) => value >= 0.5 === wanted[i] >= 0.5),
      };
    });
  }

  /** The lesson whose first step is the one in hand. */
  onScreen() {
    const { examples } = this.lesson;
    const turn = this.done % this.trainedOn;
    const fromHere = [...examples.slice(turn, this.trainedOn), ...examples.slice(0, turn)];
    return {
      ...this.lesson,
      ...this.#network(),
      examples: [...fromHere, ...examples.slice(this.trainedOn)],
      trial: this.trial,
    };
  }

  #network() {
    const givens = this.#present;
    const split = this.weights.length;
    return { weights: givens.slice(0, split), biases: givens.slice(split) };
  }

  /** @param {number[]} givens the weights, then the biases */
  #stand(givens) {
    const values = this.#values;
    for (let i = 0; i < givens.length; i++) {
      values[this.#givens[i]] = this.#scratch[this.#givens[i]] = givens[i];
    }
    values[this.#slots.η] = this.lesson.rate;
    values[this.#slots.s] = Number(this.lesson.train_biases);
    this.#work(values, [...this.example[1], ...this.example[2]], this.#program);
  }

  /** @param {number[]} row */
  #ask(row) {
    this.#work(this.#scratch, row, this.#forward);
    return this.#scratch;
  }

  /**
   * @param {Float64Array} values whose first slots are the network's inputs and targets
   * @param {number[]} row the table's columns
   * @param {{slot: number, rule: (v: Float64Array, uses: number[]) => number, uses: number[]}[]} lines
   */
  #work(values, row, lines) {
    const { feeds } = this.lesson;
    if (feeds.length === 0) values.set(row);
    for (let i = 0; i < feeds.length; i++) {
      const { column, word, least, greatest, low, high } = feeds[i];
      const value = word === null ? row[column] : Number(row[column] === word);
      const share = greatest === least ? 0.5 : (value - least) / (greatest - least);
      values[i] = low + (high - low) * share;
    }
    for (const { slot, rule, uses } of lines) values[slot] = rule(values, uses);
  }
}

/**
 * The mean of each stretch. Only the chart needs them, and all would not fit in a tab's storage.
 * @param {number[]} errors
 */
function thinned(errors) {
  const size = Math.ceil(errors.length / KEPT_ERRORS) || 1;
  const length = Math.ceil(errors.length / size);
  return Array.from({ length }, (_, i) => mean(errors.slice(i * size, (i + 1) * size)));
}

/**
 * From what `thinned` gave, an error for each step again.
 * @param {number[]} means
 * @param {number} [steps]
 */
function spread(means, steps = means.length) {
  const size = Math.ceil(steps / KEPT_ERRORS);
  return Array.from({ length: means.length && steps }, (_, i) => means[Math.floor(i / size)]);
}

/**
 * The class with the greatest output. A single output says no (0) or yes (1).
 * @param {number[]} outputs
 */
export const classOf = (outputs) =>
  outputs.length > 1 ? outputs.indexOf(Math.max(...outputs)) : Number(outputs[0] >= 0.5);

/** @param {number[]} numbers */
export const mean = (numbers) => numbers.reduce((sum, x) => sum + x, 0) / numbers.length;
