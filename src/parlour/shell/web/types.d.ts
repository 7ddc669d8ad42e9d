// Made by `python -m tools.page_types`. Change the Python, and run that.

declare namespace Parlour {
  interface Arrival {
    theirs: Introduction;
    own: Introduction | null;
  }

  interface ChallengeView {
    game: string;
    words: string;
    ended: boolean;
    daily: boolean;
    played: boolean;
    set_by_me: boolean;
  }

  interface ChapterStanding {
    number: number;
    title: string;
    treat: string;
    puzzles: number;
    solved: number;
    finished: boolean;
  }

  interface ComparedGo {
    name: string | null;
    view: GameView;
    review: unknown;
  }

  interface Comparison {
    goes: ComparedGo[];
    verdict: string | null;
    answer: string | null;
  }

  interface DailyDay {
    day: string;
    finished: boolean;
    late: boolean;
  }

  interface DailyStanding {
    game_id: string | null;
    finished: boolean;
    streak: number;
    longest_streak: number;
  }

  interface DeviceView {
    id: string;
    kind: string;
    seen_at: number;
    current: boolean;
  }

  interface FinishedChapter {
    number: number;
    title: string;
    treat: string;
    puzzle: string;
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
    chapter?: FinishedChapter;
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
    caption?: string;
  }

  interface Introduction {
    picture: number;
    nickname: string | null;
    games: number;
  }

  interface Leader {
    place: number;
    name: string;
    score: number;
    mine: boolean;
  }

  interface LinkMade {
    link: string;
    words: string | null;
  }

  interface LinkResults {
    kind: string;
    name: string;
    games: LinkedResult[];
  }

  interface LinkedResult {
    game: string;
    score: number;
    ended: boolean;
    hinted: boolean;
  }

  interface LinksRead {
    results: LinkResults[];
    refused: string[];
  }

  interface Loaded {
    added: number;
    known: number;
    left_out: number;
    besides?: string[];
  }

  interface Me {
    name: string | null;
    best: Record<string, number>;
    progress: Record<string, number>;
    level?: "beginner" | "regular" | "expert";
  }

  interface NewPlayer {
    name?: string | null;
    computer?: string | null;
    profile?: number | null;
  }

  interface Operations {
    accept_challenge: { arguments: { link: string; }; answer: GameView };
    add_profile: { arguments: { picture: number; nickname?: string; level?: "beginner" | "regular" | "expert" | null; }; answer: ProfileView[] };
    advice: { arguments: { id: string; question: Record<string, unknown>; }; answer: unknown };
    again: { arguments: { id: string; options?: Record<string, unknown> | null; ticket?: string | null; }; answer: GameView };
    belongings: { arguments: {}; answer: string[] };
    check_health: { arguments: {}; answer: Health };
    choices: { arguments: { game: string; }; answer: Record<string, unknown> };
    choose_language: { arguments: { language: string; }; answer: null };
    choose_level: { arguments: { level: "beginner" | "regular" | "expert"; }; answer: null };
    coach: { arguments: { game: string; question: Record<string, unknown>; }; answer: unknown };
    compare_goes: { arguments: { link: string; seal?: string | null; }; answer: Comparison };
    computer_move: { arguments: { id: string; turn: number; }; answer: GameView };
    daily: { arguments: { game: string; day: string; }; answer: DailyStanding };
    daily_days: { arguments: { game: string; }; answer: DailyDay[] };
    delete_me: { arguments: {}; answer: null };
    draw_link: { arguments: { link: string; }; answer: QrCode | null };
    edit_profile: { arguments: { picture?: number | null; nickname?: string | null; }; answer: ProfileView[] };
    export: { arguments: {}; answer: Blob };
    history: { arguments: { before?: number | null; }; answer: HistoryLine[] };
    leaderboard: { arguments: { name: string; }; answer: Leader[] };
    load: { arguments: { data: Blob; into?: string; }; answer: Loaded };
    make_link: { arguments: { name: string; games: string[]; last?: boolean; }; answer: LinkMade };
    me: { arguments: {}; answer: Me };
    move: { arguments: { id: string; turn: number; action: Record<string, unknown>; }; answer: GameView };
    my_devices: { arguments: {}; answer: DeviceView[] };
    offer_link: { arguments: { name: string; game: string; options?: Record<string, unknown> | null; seal?: string | null; }; answer: LinkMade };
    offer_transfer: { arguments: {}; answer: Transfer };
    open_daily: { arguments: { game: string; day: string; late?: boolean; }; answer: GameView };
    ping: { arguments: {}; answer: null };
    preview_file: { arguments: { data: Blob; }; answer: PlayerInFile[] };
    preview_transfer: { arguments: { code: string; }; answer: Arrival };
    profiles: { arguments: { include?: "levels" | null; }; answer: ProfileView[] };
    read_links: { arguments: { text: string; }; answer: LinksRead };
    redeem_transfer: { arguments: { code: string; merge?: boolean; }; answer: null };
    rename: { arguments: { name: string | null; }; answer: null };
    replay: { arguments: { id: string; }; answer: GameView[] };
    see: { arguments: { id: string; }; answer: GameView };
    see_challenge: { arguments: { link: string; seal?: string | null; }; answer: ChallengeView };
    see_parlour: { arguments: {}; answer: Shelf[] };
    sign_out_device: { arguments: { id: string; }; answer: null };
    start: { arguments: { game: string; options?: Record<string, unknown> | null; players?: NewPlayer[] | null; players_of?: string | null; ticket?: string | null; carry_on?: boolean; }; answer: GameView };
    statistics: { arguments: {}; answer: Record<string, Record<string, unknown>> };
    use_profile: { arguments: { id: number; }; answer: ProfileView[] };
  }

  interface PlayerInFile {
    nickname: string | null;
    picture: number | null;
    games: number;
    profile: number | null;
    besides?: string[];
  }

  interface ProfileView {
    id: number;
    picture: number;
    nickname: string | null;
    tag: string;
    managed: boolean;
    current: boolean;
    level?: "beginner" | "regular" | "expert";
  }

  interface QrCode {
    size: number;
    path: string;
  }

  interface SeatView {
    name: string | null;
    computer: string | null;
    mine: boolean;
  }

  interface Shelf {
    game: string;
    chapters: ChapterStanding[];
  }

  interface Transfer {
    code: string;
    seconds: number;
    link: string;
    qr: QrCode;
  }

  interface View {
    status: "playing" | "cleared" | "over";
    score: number;
  }
}
