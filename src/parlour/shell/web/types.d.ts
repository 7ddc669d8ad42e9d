// Made by `python -m tools.page_types`. Change the Python, and run that.

declare namespace Parlour {
  interface DailyStanding {
    game_id: string | null;
    finished: boolean;
    streak: number;
    longest_streak: number;
  }

  interface GameView {
    status: "playing" | "cleared" | "over";
    score: number;
    id: string;
    game: string;
    turn: number;
    revision: number;
    players: SeatView[];
    awaited: number | null;
    hinted: boolean;
    may_hint: boolean;
    new_best: boolean;
    day: string | null;
    room: string | null;
  }

  interface Health {
    status: "ok";
  }

  interface HistoryLine {
    id: string;
    game: string;
    started_at: number;
    over: boolean;
    day: string | null;
    room: string | null;
    hinted: boolean;
    seats: number;
    score: number;
    summary: Record<string, unknown>;
  }

  interface Leader {
    place: number;
    name: string;
    score: number;
    mine: boolean;
  }

  interface Loaded {
    added: number;
    known: number;
    left_out: number;
  }

  interface Me {
    name: string | null;
    best: Record<string, number>;
    progress: Record<string, number>;
  }

  interface NewPlayer {
    name?: string | null;
    computer?: string | null;
  }

  interface Operations {
    add_profile: { arguments: { picture: number; }; answer: ProfileView[] };
    advice: { arguments: { id: string; question: Record<string, unknown>; }; answer: unknown };
    again: { arguments: { id: string; options?: Record<string, unknown> | null; ticket?: string | null; }; answer: GameView };
    check_health: { arguments: {}; answer: Health };
    choices: { arguments: { game: string; }; answer: Record<string, unknown> };
    choose_language: { arguments: { language: string; }; answer: null };
    coach: { arguments: { game: string; question: Record<string, unknown>; }; answer: unknown };
    computer_move: { arguments: { id: string; turn: number; }; answer: GameView };
    daily: { arguments: { game: string; day: string; }; answer: DailyStanding };
    delete_me: { arguments: {}; answer: null };
    edit_profile: { arguments: { picture: number; }; answer: ProfileView[] };
    export: { arguments: {}; answer: Blob };
    history: { arguments: { before?: number | null; }; answer: HistoryLine[] };
    leaderboard: { arguments: { name: string; }; answer: Leader[] };
    load: { arguments: { data: Blob; }; answer: Loaded };
    me: { arguments: {}; answer: Me };
    move: { arguments: { id: string; turn: number; action: Record<string, unknown>; }; answer: GameView };
    offer_transfer: { arguments: {}; answer: Transfer };
    open_daily: { arguments: { game: string; day: string; }; answer: GameView };
    ping: { arguments: {}; answer: null };
    profiles: { arguments: {}; answer: ProfileView[] };
    redeem_transfer: { arguments: { code: string; }; answer: null };
    rename: { arguments: { name: string | null; }; answer: null };
    replay: { arguments: { id: string; }; answer: GameView[] };
    see: { arguments: { id: string; }; answer: GameView };
    start: { arguments: { game: string; options?: Record<string, unknown> | null; players?: NewPlayer[] | null; ticket?: string | null; carry_on?: boolean; }; answer: GameView };
    statistics: { arguments: {}; answer: Record<string, Record<string, unknown>> };
    use_profile: { arguments: { id: number; }; answer: ProfileView[] };
  }

  interface ProfileView {
    id: number;
    picture: number;
    current: boolean;
  }

  interface SeatView {
    name: string | null;
    computer: string | null;
    mine: boolean;
  }

  interface Transfer {
    code: string;
    seconds: number;
  }

  interface View {
    status: "playing" | "cleared" | "over";
    score: number;
  }
}
