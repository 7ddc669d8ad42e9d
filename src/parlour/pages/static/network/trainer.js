/** Trains the network by working through the lines that the server wrote out for one step. */

/**
 * @typedef {object} Line
 * @property {string} stage
 * @property {string} symbol
 * @property {keyof typeof RULES} rule
 * @property {string[]} uses
 * @property {string} pattern the arithmetic, with `{0}`, `{1}`… in place of `uses`
 * @property {string} title
 * @property {string} words
 * @property {string[]} about the parts of the diagram to light up, the main one first
 * @property {boolean} for_biases
 */
/** @typedef {{name: string, sources: string[], weights: string[], bias: string}} Unit */
/**
 * @typedef {object} Working
 * @property {string[]} inputs
 * @property {string[]} targets
 * @property {Unit[]} hidden
 * @property {Unit[]} output
 * @property {Record<string, {name: string, purpose: string}>} stages
 * @property {Line[]} lines
 */
/** @typedef {[number: number, inputs: number[], targets: number[]]} Example */
/**
 * @typedef {object} Lesson
 * @property {[inputs: number, hidden: number, outputs: number]} shape
 * @property {string[]} names
 * @property {Example[]} examples in the order of training, those held out last
 * @property {number} held_out
 * @property {number[]} weights
 * @property {number[]} biases
 * @property {number} rate
 * @property {boolean} train_biases
 * @property {number} steps for the workbook
 * @property {{least: number, greatest: number, low: number, high: number}[]} scales
 * @property {boolean} yes_or_no
 */
/** @typedef {{givens: number[], errors: number[]}} Progress */

/** @satisfies {Record<string, (values: Float64Array, uses: number[]) => number>} */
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

export class Trainer {
  /** The error that each finished step began with. @type {number[]} */
  errors = [];
  /** The weights and biases before each of the latest steps. @type {number[][]} */
  #earlier = [];
  #slots;
  #values;
  #program;
  #forward;
  #givens;
  #updated;

  /**
   * @param {Lesson} lesson its weights and biases stay those of the start
   * @param {Working} working
   * @param {Progress} [progress]
   */
  constructor(lesson, working, progress) {
    this.lesson = lesson;
    this.working = working;
    const units = [...working.hidden, ...working.output];
    this.weights = units.flatMap((unit) => unit.weights);
    this.biases = units.map((unit) => unit.bias);
    this.columns = [...working.inputs, ...working.targets];
    const givens = [...this.weights, ...this.biases];
    const symbols = [...this.columns, ...givens, "η", "s", ...working.lines.map((l) => l.symbol)];
    this.#slots = Object.fromEntries(symbols.map((symbol, slot) => [symbol, slot]));
    this.#values = new Float64Array(symbols.length);
    this.#givens = givens.map((symbol) => this.#slots[symbol]);
    this.#updated = givens.map((symbol) => this.#slots[`${symbol}′`]);
    this.#program = working.lines.map(({ symbol, rule, uses }) => ({
      slot: this.#slots[symbol],
      rule: RULES[rule],
      uses: uses.map((used) => this.#slots[used]),
    }));
    this.#forward = this.#program.slice(0, working.lines.findIndex((l) => l.symbol === "E") + 1);
    this.errors = progress?.errors ?? [];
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

  get canGoBack() {
    return this.#earlier.length > 0;
  }

  /** @returns {Progress} */
  get progress() {
    return { givens: this.#givens.map((slot) => this.#values[slot]), errors: this.errors };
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
    if (symbol === "η") lesson.rate = value;
    else if (symbol === "s") lesson.train_biases = value === 1;
    else if (working.inputs.includes(symbol)) {
      this.example[1][working.inputs.indexOf(symbol)] = value;
    } else if (working.targets.includes(symbol)) {
      this.example[2][working.targets.indexOf(symbol)] = value;
    }
    this.#values[this.#slots[symbol]] = value;
    if (this.done === 0) Object.assign(lesson, this.#network());
    this.#stand(this.progress.givens);
  }

  step() {
    this.errors.push(this.value("E"));
    if (this.#earlier.push(this.progress.givens) > STEPS_BACK) this.#earlier.shift();
    this.#stand(this.#updated.map((slot) => this.#values[slot]));
  }

  stepBack() {
    const givens = this.#earlier.pop();
    if (!givens) return;
    this.errors.pop();
    this.#stand(givens);
  }

  startOver() {
    this.errors = [];
    this.#earlier = [];
    this.#stand([...this.lesson.weights, ...this.lesson.biases]);
  }

  /**
   * What the network makes of an example, with predictions and miss in the table's own units.
   * @param {Example[]} examples
   */
  answers(examples) {
    const { inputs, targets, output } = this.working;
    const values = this.#values.slice();
    return examples.map((example) => {
      this.#work(values, example, this.#forward);
      const outputs = output.map((unit) => values[this.#slots[unit.name]]);
      const predictions = outputs.map((value, i) => {
        const scale = this.lesson.scales[inputs.length + i];
        if (!scale) return value;
        const share = (value - scale.low) / (scale.high - scale.low);
        return scale.least + (scale.greatest - scale.least) * share;
      });
      return {
        predictions,
        error: values[this.#slots.E],
        miss: mean(predictions.map((value, i) => Math.abs(value - example[2][i]))),
        right: outputs.every((value, i) => value >= 0.5 === values[this.#slots[targets[i]]] >= 0.5),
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
    };
  }

  #network() {
    const { givens } = this.progress;
    const split = this.weights.length;
    return { weights: givens.slice(0, split), biases: givens.slice(split) };
  }

  /** @param {number[]} givens the weights, then the biases */
  #stand(givens) {
    const values = this.#values;
    for (let i = 0; i < givens.length; i++) values[this.#givens[i]] = givens[i];
    values[this.#slots.η] = this.lesson.rate;
    values[this.#slots.s] = Number(this.lesson.train_biases);
    this.#work(values, this.example, this.#program);
  }

  /**
   * @param {Float64Array} values whose first slots are the columns
   * @param {Example} example
   * @param {{slot: number, rule: (v: Float64Array, uses: number[]) => number, uses: number[]}[]} lines
   */
  #work(values, [, inputs, targets], lines) {
    values.set([...inputs, ...targets]);
    for (const [i, { least, greatest, low, high }] of this.lesson.scales.entries()) {
      const share = greatest === least ? 0.5 : (values[i] - least) / (greatest - least);
      values[i] = low + (high - low) * share;
    }
    for (const { slot, rule, uses } of lines) values[slot] = rule(values, uses);
  }
}

/** @param {number[]} numbers */
export const mean = (numbers) => numbers.reduce((sum, x) => sum + x, 0) / numbers.length;
