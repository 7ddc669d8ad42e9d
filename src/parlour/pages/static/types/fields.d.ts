// Made by `python -m tools.page_types`. Change the Python, and run that.

declare namespace Parlour {
  interface AskBoardReview {
    topic: "review";
  }

  interface AskClearable {
    topic: "clearable";
    board?: string[] | null;
  }

  interface AskPath {
    topic: "hint";
  }

  interface BoardReview {
    lost_at: number | null;
    clearable_until: number | null;
    solution: string[][];
  }

  interface Bonus {
    clear: number;
    speed: number;
  }

  interface Clearable {
    answer: "yes" | "no" | "unknown";
  }

  interface FieldsAction {
    path?: string[];
    next?: true;
    undo?: true;
    retry?: true;
    give_up?: true;
  }

  interface FieldsOptions {
    level?: number;
    seed?: number | null;
    surprise?: boolean;
    practice?: boolean;
  }

  interface FieldsSetup {
    seed: number | null;
    last_level: number;
    practice: boolean;
    contest: boolean;
    pace: number | null;
    deal: StoredDeal;
  }

  interface FieldsStatistics {
    paths: number;
    fouls: number;
    cleared: number;
    longest: number;
  }

  interface FieldsSummary {
    level: number;
    surprise: boolean;
    practice: boolean;
    stars: number;
    paths: number;
    longest: number;
    fouls: number;
    cleared: number;
  }

  interface FieldsView {
    status: "playing" | "cleared" | "over";
    score: number;
    ending: "cleared" | "stuck" | "time" | "gave_up" | "won" | null;
    level: number;
    last: boolean;
    name: string;
    board: string[];
    start: string[];
    paths: string[][];
    left: number;
    stars: number;
    fouls: number;
    seconds: number | null;
    seconds_left: number | null;
    practice: boolean;
    can_undo: boolean;
    surprise: boolean;
    seed: number | null;
    bonus?: Bonus;
    solution?: string[][];
  }

  interface Games {
    fields: {
      options: FieldsOptions;
      action: FieldsAction;
      view: GameView & FieldsView;
      choices: Record<string, unknown>;
      statistics: FieldsStatistics;
      topics: {
        hint: { question: AskPath; answer: PathHint };
        clearable: { question: AskClearable; answer: Clearable };
        review: { question: AskBoardReview; answer: BoardReview };
      };
    };
  }

  interface PathHint {
    path: string[] | null;
    clears: boolean;
  }

  interface StoredDeal {
    level: number;
    name: string;
    board: string[];
    seconds: number;
    solution: string[];
  }
}
