// Made by `python -m tools.page_types`. Change the Python, and run that.

declare namespace Parlour {
  interface AskBestLine {
    topic: "best_line";
  }

  interface AskBoardReview {
    topic: "review";
  }

  interface AskClearable {
    topic: "clearable";
    board?: string[] | null;
  }

  interface AskPar {
    topic: "par";
  }

  interface AskPath {
    topic: "hint";
  }

  interface BestLine {
    paths: string[][];
    points: number;
    words: string;
    costliest: CostliestMove;
  }

  interface BoardReview {
    lost_at: number | null;
    clearable_until: number | null;
    solution: string[][];
    why?: Loss;
    words: string;
  }

  interface Bonus {
    clear: number;
    speed: number;
  }

  interface Challenge {
    paths: number | null;
    last: string | null;
  }

  interface ChapterExample {
    board: string[];
    slip: string[][];
    marks: string[];
    solution: string[][];
  }

  interface Clearable {
    answer: "yes" | "no" | "unknown";
    words: string;
    playable: boolean;
  }

  interface CostliestMove {
    move: number | null;
    gave_up: number;
    better: string[][];
    words: string;
  }

  interface Earned {
    stars: number;
    unaided: number;
  }

  interface FieldsAction {
    path?: string[];
    next?: true;
    undo?: true;
    retry?: true;
    give_up?: true;
    pause?: true;
    resume?: true;
  }

  interface FieldsChapter {
    number: number;
    title: string;
    idea: string;
    first: number;
    last: number;
  }

  interface FieldsChoices {
    journey: JourneyStop[];
    ladder: Earned[];
    level: number;
    puzzle: number | null;
    endless: number;
    step: number;
    latest: "journey" | "puzzles" | null;
  }

  interface FieldsOptions {
    level?: number;
    seed?: number | null;
    surprise?: boolean;
    practice?: boolean;
    puzzle?: number | null;
    endless?: boolean;
    board?: string[] | null;
  }

  interface FieldsSetup {
    seed: number | null;
    last_level: number | null;
    practice: boolean;
    contest: boolean;
    pace: number | null;
    deal: StoredDeal;
    puzzle?: number;
    endless?: boolean;
    retried_step?: number;
    link?: string;
    rating?: [number, number];
  }

  interface FieldsStatistics {
    paths: number;
    fouls: number;
    cleared: number;
    longest: number;
  }

  interface FieldsSummary {
    level: number | null;
    surprise: boolean;
    practice: boolean;
    stars: number;
    paths: number;
    longest: number;
    fouls: number;
    cleared: number;
    tries?: number;
    first_level?: number;
    source?: "journey" | "surprise" | "ladder" | "endless" | "own";
    puzzle?: number;
    rating?: [number, number];
    right?: boolean | null;
  }

  interface FieldsView {
    status: "playing" | "cleared" | "over";
    score: number;
    ending: "cleared" | "stuck" | "time" | "gave_up" | "won" | null;
    source: "journey" | "surprise" | "ladder" | "endless" | "own";
    level: number | null;
    region: number | null;
    last: boolean;
    opens_next: boolean;
    name: string;
    board: string[];
    start: string[];
    paths: string[][];
    stranded: string[];
    dealt: number;
    left: number;
    stars: number;
    star_shares: number[];
    fouls: number;
    points: number;
    seconds: number | null;
    seconds_left: number | null;
    grace: number;
    paused: boolean;
    can_pause: boolean;
    practice: boolean;
    can_undo: boolean;
    surprise: boolean;
    seed: number | null;
    contest: boolean;
    step?: number;
    steps?: number;
    link?: string;
    rung?: Rung;
    challenge?: Challenge;
    challenge_met?: boolean;
    challenge_in_reach?: boolean;
    missed?: FieldsChapter;
    bonus?: Bonus;
    solution?: string[][];
  }

  interface Games {
    fields: {
      options: FieldsOptions;
      action: FieldsAction;
      view: GameView & FieldsView;
      choices: FieldsChoices;
      statistics: FieldsStatistics;
      topics: {
        hint: { question: AskPath; answer: PathHint };
        clearable: { question: AskClearable; answer: Clearable };
        review: { question: AskBoardReview; answer: BoardReview };
        par: { question: AskPar; answer: Par };
        best_line: { question: AskBestLine; answer: BestLine };
      };
    };
  }

  interface JourneyStop {
    stars: number;
    unaided: number;
    open: boolean;
    challenge: Challenge;
    challenge_met: boolean;
    par: number;
    points: number;
    to_par: "unaided" | "helped" | null;
  }

  interface Loss {
    chapter: FieldsChapter;
    words: string;
    cells: string[];
  }

  interface Par {
    par: number;
    points: number;
    words: string;
    praise: string | null;
  }

  interface PathHint {
    path: string[] | null;
    clears: boolean;
    reason?: string;
    undo?: boolean;
    words: string;
  }

  interface Rung {
    puzzle: number;
    next: number | null;
    chapter: FieldsChapter;
    example: ChapterExample;
  }

  interface StoredDeal {
    level: number | null;
    name: string;
    board: string[];
    seconds: number;
    solution: string[];
  }
}
