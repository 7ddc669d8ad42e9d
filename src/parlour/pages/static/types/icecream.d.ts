// Made by `python -m tools.page_types`. Change the Python, and run that.

declare namespace Parlour {
  interface AskCompanion {
    topic: "companion";
    level?: string;
    doubles?: boolean;
    flavours?: string[] | null;
    rows?: unknown[];
    step?: number | null;
    draft?: string | null;
    code?: string | null;
  }

  interface AskHint {
    topic: "hint";
    step?: number;
    draft?: string | null;
  }

  interface AskPuzzles {
    topic: "puzzles";
    grade: "gentle" | "tricky" | "fiendish";
    level?: string;
    doubles?: boolean;
    seed?: number | null;
    count?: number;
  }

  interface AskReview {
    topic: "review";
    duel?: number | null;
  }

  interface CodeHint {
    text: string;
    rows: number[];
    fits?: boolean;
    others?: Remark[];
    guess?: string;
    exact?: boolean;
    step: number;
    remaining: number;
  }

  interface DuelView {
    setter: number | null;
    guesser: number;
    rows: RowView[];
    cracked: boolean;
    points: number;
    code?: string;
  }

  interface Followed {
    remaining: number;
    cracked: boolean;
    over: boolean;
    points: number;
    suspects: Suspect[];
    trouble?: string;
    review?: Review;
    guess?: string;
    exact?: boolean;
    hint?: CodeHint;
  }

  interface Games {
    icecream: {
      options: IceCreamOptions;
      action: IceCreamAction;
      view: GameView & IceCreamView;
      choices: Record<string, unknown>;
      statistics: Record<string, LevelStatistics>;
      topics: {
        hint: { question: AskHint; answer: CodeHint };
        review: { question: AskReview; answer: Review };
        companion: { question: AskCompanion; answer: Followed };
        puzzles: { question: AskPuzzles; answer: PuzzleSheet };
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

  interface IceCreamOptions {
    level?: string;
    doubles?: boolean;
    aside?: string[] | null;
    rounds?: number;
    first?: number;
  }

  interface IceCreamSetup {
    level: string;
    doubles: boolean;
    flavours: string[];
    seats: number;
    rounds: number;
    first: number;
    codes: string[];
  }

  interface IceCreamSummary {
    level: string;
    doubles: boolean;
    tries: number[];
    uncracked: number;
  }

  interface IceCreamView {
    status: "playing" | "cleared" | "over";
    score: number;
    setter: number | null;
    guesser: number;
    rows: RowView[];
    cracked: boolean;
    points: number;
    code?: string;
    level: string;
    doubles: boolean;
    flavours: string[];
    length: number;
    max_rows: number;
    positional: boolean;
    round: number;
    rounds: number;
    scores: number[];
    winners: number[];
    phase: "setting" | "guessing" | "revealed";
    earlier: DuelView[];
  }

  interface LevelStatistics {
    cracked: number;
    uncracked: number;
    mean_tries: number | null;
    by_tries: number[];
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
  }

  interface Review {
    code: string;
    cracked: boolean;
    par: number;
    cost: number;
    luck: number;
    guesses: ReviewedGuess[];
    shown: Shown;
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

  interface RowView {
    guess: string;
    pegs: string;
  }

  interface Shown {
    par: number;
    cost: number;
    luck: number;
    costs: number[];
    lucks: number[];
  }

  interface Suspect {
    row: number;
    pegs: string[];
  }
}
