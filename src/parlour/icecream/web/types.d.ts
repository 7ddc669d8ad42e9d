// Made by `python -m tools.page_types`. Change the Python, and run that.

declare namespace Parlour {
  interface Act {
    kind: "at" | "not_at" | "absent" | "present" | "twice" | "not_twice";
    flavour: string;
    places: number[];
    actor: Actor | null;
  }

  interface Actor {
    row: number;
    place: number;
  }

  interface AskCompanion {
    topic: "companion";
    level?: string | null;
    doubles?: boolean;
    rules?: Rules | null;
    flavours?: string[] | null;
    rows?: unknown[];
    step?: number | null;
    draft?: string | null;
    code?: string | null;
    given_up?: boolean;
  }

  interface AskHint {
    topic: "hint";
    step?: number;
    draft?: string | null;
  }

  interface AskKey {
    topic: "key";
    code: string;
    guesses: string[];
    level?: string;
  }

  interface AskPegs {
    topic: "pegs";
    flavours: string[];
    positional: boolean;
    guess: string;
    pegs: string;
  }

  interface AskPuzzles {
    topic: "puzzles";
    grade: "gentle" | "tricky" | "fiendish";
    level?: string;
    doubles?: boolean;
    seed?: number | null;
    count?: number;
  }

  interface AskReasoning {
    topic: "reasoning";
  }

  interface AskReview {
    topic: "review";
    duel?: number | null;
  }

  interface AskScores {
    topic: "scores";
    seats: number;
    rounds: number;
    level?: string | null;
    doubles?: boolean;
    rules?: Rules | null;
    points?: number[];
    earned?: number | null;
  }

  interface AskSolution {
    topic: "solution";
  }

  interface AskTerms {
    topic: "terms";
    level?: string | null;
    doubles?: boolean;
    rules?: Rules | null;
    aside?: string[] | null;
  }

  interface AskWorksheet {
    topic: "worksheet";
    rising: number;
    seed?: number | null;
  }

  interface BetterRow {
    label: string;
    guess: string;
  }

  interface ChapterView {
    title: string;
    lesson: string;
    puzzles: StarsView[];
  }

  interface CodeHint {
    text: string;
    rows: number[];
    act?: Act;
    fits?: boolean;
    others?: Remark[];
    guess?: string;
    exact?: boolean;
    step: number;
    remaining: number;
    sure: boolean;
  }

  interface DuelView {
    setter: number | null;
    guesser: number;
    rows: RowView[];
    cracked: boolean;
    points: number;
    code?: string;
  }

  interface Exercise {
    title: string;
    flavours: string[];
    rows: RowView[];
    code: string;
    reasoning: string[];
  }

  interface Followed {
    remaining: number;
    cracked: boolean;
    over: boolean;
    points: number;
    suspects: Suspect[];
    headline?: string;
    trouble?: string;
    doubt?: string;
    wrong_row?: number;
    review?: ToldReview;
    guess?: string;
    exact?: boolean;
    hint?: CodeHint;
  }

  interface Footing {
    level: string;
    points: number[];
  }

  interface Games {
    icecream: {
      options: IceCreamOptions;
      action: IceCreamAction;
      view: GameView & IceCreamView;
      choices: IceCreamChoices;
      statistics: Record<string, LevelStatistics>;
      topics: {
        hint: { question: AskHint; answer: CodeHint };
        review: { question: AskReview; answer: ToldReview };
        companion: { question: AskCompanion; answer: Followed };
        pegs: { question: AskPegs; answer: PegMeaning[] };
        puzzles: { question: AskPuzzles; answer: PuzzleSheet };
        reasoning: { question: AskReasoning; answer: Thought[] };
        solution: { question: AskSolution; answer: Thought[] };
        worksheet: { question: AskWorksheet; answer: RisingSheet };
        key: { question: AskKey; answer: string[] };
        scores: { question: AskScores; answer: Scores };
        terms: { question: AskTerms; answer: TermsView };
      };
    };
  }

  interface IceCreamAction {
    guess?: string;
    code?: string;
    random_code?: true;
    give_up?: true;
    next?: true;
  }

  interface IceCreamChoices {
    chapters: ChapterView[];
    next: number | null;
    endless: number;
    steps: number;
    titles: Record<string, string>;
    level: string;
  }

  interface IceCreamOptions {
    level?: string | null;
    doubles?: boolean;
    rules?: Rules | null;
    devilish?: boolean;
    aside?: string[] | null;
    rounds?: number;
    first?: number;
    levels?: ("beginner" | "regular" | "expert")[] | null;
    puzzle?: number | null;
    endless?: boolean;
  }

  interface IceCreamSetup {
    level: string;
    doubles: boolean;
    rules?: StoredRules;
    devilish?: boolean;
    flavours: string[];
    seats: number;
    rounds: number;
    first: number;
    codes: string[];
    puzzle?: PuzzleSetup;
    footings?: Footing[];
    one_device?: boolean;
    link?: string;
    rating?: [number, number];
  }

  interface IceCreamSummary {
    level: string;
    doubles: boolean;
    rules?: StoredRules;
    devilish?: boolean;
    own_levels?: boolean;
    tries: number[];
    uncracked: number;
    puzzle?: number | null;
    chapter?: number;
    solved?: boolean;
    wrong?: number;
    rating?: [number, number];
    right?: boolean | null;
  }

  interface IceCreamView {
    status: "playing" | "cleared" | "over";
    score: number;
    level: string;
    title: string;
    doubles: boolean;
    devilish: boolean;
    rules: Rules;
    flavours: string[];
    aside: string[];
    length: number;
    max_rows: number;
    positional: boolean;
    setter: number | null;
    guesser: number;
    rows: RowView[];
    cracked: boolean;
    points: number;
    code?: string;
    round: number;
    rounds: number;
    scores: number[];
    winners: number[];
    phase: "setting" | "guessing" | "revealed";
    ending: string | null;
    meanings: PegMeaning[][];
    earlier: DuelView[];
    footings: Footing[];
    levels: ("beginner" | "regular" | "expert")[];
    puzzle: RiddleView | null;
    link: string | null;
  }

  interface LadderView {
    chapters: ChapterView[];
    next: number | null;
    endless: number;
    steps: number;
  }

  interface LevelStatistics {
    title: string;
    bests: [string, string][];
    cracked: number;
    uncracked: number;
    mean_tries: number | null;
    by_tries: number[];
  }

  interface PegMeaning {
    peg: string | null;
    text: string;
  }

  interface PuzzleSetup {
    chapter: number;
    line: string;
    number: number | null;
    step: number | null;
  }

  interface PuzzleSheet {
    flavours: string[];
    length: number;
    positional: boolean;
    puzzles: PuzzleView[];
  }

  interface PuzzleView {
    rows: RowView[];
    code: string;
    grade: string;
    seed: number;
  }

  interface Remark {
    text: string;
    rows: number[];
    act?: Act;
  }

  interface ReviewFigure {
    label: string;
    tries: number;
  }

  interface ReviewTip {
    text: string;
    row: number | null;
    better: BetterRow | null;
  }

  interface ReviewWords {
    lead: string[];
    tip: ReviewTip | null;
    figures: ReviewFigure[];
    key: string;
    rows: RowVerdict[];
  }

  interface ReviewedGuess {
    guess: string;
    pegs: string;
    before: number;
    after: number;
    could_win: boolean;
    best: string;
    cost: number;
    luck: number;
    exact: boolean;
  }

  interface RiddleView {
    number: number | null;
    next: number | null;
    step: number | null;
    steps: number;
    chapter: number;
    title: string;
    lesson: string;
    opens_chapter: boolean;
    wrong: WrongAnswer[];
  }

  interface RisingSheet {
    seed: number;
    positional: boolean;
    exercises: Exercise[];
  }

  interface RoundedFigures {
    par: number;
    cost: number;
    luck: number;
    costs: number[];
    lucks: number[];
  }

  interface RowVerdict {
    tone: "best" | "good" | "fair" | "weak";
    word: string;
    codes: string;
    figures: ReviewFigure[];
    better: BetterRow | null;
  }

  interface RowView {
    guess: string;
    pegs: string;
  }

  interface Rules {
    length: number;
    flavours: number;
    repeats: "none" | "pair" | "any";
    positional: boolean;
    rows: number;
    guess_repeats?: boolean;
  }

  interface Scores {
    setter: number | null;
    guesser: number;
    round: number;
    rounds: number;
    scores: number[];
    winners: number[];
  }

  interface StarsView {
    number: number;
    stars: number;
    unaided: number;
  }

  interface StoredRules {
    length: number;
    flavours: number;
    repeats: "none" | "pair" | "any";
    positional: boolean;
    rows: number;
    guess_repeats: boolean;
  }

  interface Suspect {
    row: number;
    pegs: string[];
  }

  interface TermsView {
    level: string;
    title: string;
    doubles: boolean;
    devilish: boolean;
    rules: Rules;
    flavours: string[];
    aside: string[];
    length: number;
    max_rows: number;
    positional: boolean;
  }

  interface Thought {
    text: string;
    rows: number[];
    place: number | null;
    possible: string[];
    placed: string[];
    needed: string;
    supposing: boolean;
  }

  interface ToldReview {
    code: string;
    cracked: boolean;
    par: number;
    cost: number;
    luck: number;
    guesses: ReviewedGuess[];
    shown: RoundedFigures;
    exact: boolean;
    words: ReviewWords;
  }

  interface WrongAnswer {
    answer: string;
    row: number;
    pegs: string;
  }
}
