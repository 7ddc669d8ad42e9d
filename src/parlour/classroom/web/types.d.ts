// Made by `python -m tools.page_types`. Change the Python, and run that.

declare namespace Parlour {
  interface AttemptView {
    seat: number;
    score: number;
    moves: number;
    done: number;
    finished: boolean;
  }

  interface ClassView {
    code: string;
    kind: "match" | "race" | "homework";
    series: number;
    tasks: TaskView[];
    pupils: PupilView[];
    hardest: HardTask | null;
  }

  interface FaultExample {
    before: GameView;
    after: GameView;
    answer: string;
  }

  interface HardTask {
    task: number;
    game: string;
    title: string;
    stuck: number;
    tried: number;
    account: string;
  }

  interface HomeworkView {
    code: string;
    version: number;
    kind: "match" | "race" | "homework";
    game: string;
    status: "lobby" | "playing" | "between" | "over";
    series: number;
    round: number;
    rounds: number;
    places: number;
    timed: boolean;
    pace: number | null;
    locked: boolean;
    kept_until: string;
    host: number;
    players: PlayerView[];
    standings: PlaceView[];
    spectators: MemberView[];
    you: YouView | null;
    game_id: string | null;
    hosting: HostingView | null;
    view: GameView | null;
    title: string;
    due: string;
    last_day: string;
    tasks: OwnTaskView[];
    personal_code: string | null;
  }

  interface HostingView {
    options: Record<string, unknown>;
    paces: Record<string, number | null>;
    removed: MemberView[];
  }

  interface Invitation {
    link: string;
  }

  interface ListedGame {
    game: string;
    title: string;
    ladder: ListedGroup[];
    levels: ListedGroup[];
  }

  interface ListedGroup {
    title: string;
    about: string;
    tasks: ListedTask[];
  }

  interface ListedTask {
    task: Record<string, unknown>;
    title: string;
    label: string;
    preview: Record<string, unknown>;
  }

  interface MemberChanges {
    name?: string;
    plays?: boolean;
    pace?: number | null;
  }

  interface MemberView {
    number: number;
    name: string;
  }

  interface MembersWork {
    games: GameView[];
  }

  interface Membership {
    code: string;
    kind: "match" | "race" | "homework";
    game: string;
    status: "lobby" | "playing" | "between" | "over";
    title: string;
    hosting: boolean;
    role: "plays" | "watches" | "left" | "removed";
  }

  interface NamedTask {
    task: Record<string, unknown>;
    title: string;
  }

  interface Operations {
    add_computer: { arguments: { code: string; computer?: string | null; }; answer: RoomView };
    change_game: { arguments: { code: string; kind: "match" | "race"; game: string; options: Record<string, unknown>; }; answer: RoomView };
    close_room: { arguments: { code: string; }; answer: null };
    edit_member: { arguments: { code: string; member: number; changes: MemberChanges; }; answer: RoomView };
    edit_room: { arguments: { code: string; changes: RoomChanges; }; answer: RoomView };
    end_round: { arguments: { code: string; }; answer: RoomView };
    give_seat: { arguments: { code: string; seat: number; number?: number | null; computer?: string | null; }; answer: RoomView };
    join_room: { arguments: { code: string; name: string; plays?: boolean | null; }; answer: RoomView };
    make_room: { arguments: { kind: "match" | "race" | "homework"; name: string; plays?: boolean; plan: Record<string, unknown>; }; answer: RoomView };
    my_rooms: { arguments: {}; answer: Membership[] };
    next_task: { arguments: { code: string; task?: number | null; again?: boolean; }; answer: HomeworkView };
    remove_member: { arguments: { code: string; member: number; }; answer: RoomView };
    results_csv: { arguments: { code: string; series?: number | null; }; answer: Blob };
    results_xlsx: { arguments: { code: string; series?: number | null; }; answer: Blob };
    resume_homework: { arguments: { code: string; personal_code: string; }; answer: RoomView };
    room_results: { arguments: { code: string; }; answer: ScoreboardView[] };
    round_clock: { arguments: { code: string; }; answer: RoundClock | null };
    see_class: { arguments: { code: string; series?: number | null; }; answer: ClassView };
    see_invitation: { arguments: { code: string; }; answer: Invitation };
    see_room: { arguments: { code: string; }; answer: RoomView };
    see_syllabus: { arguments: {}; answer: SyllabusView };
    see_work: { arguments: { code: string; member: number; }; answer: MembersWork };
    sign_out: { arguments: { code: string; }; answer: RoomView };
    skip_turn: { arguments: { code: string; turn?: number | null; }; answer: RoomView };
    start_round: { arguments: { code: string; series?: number; round?: number | null; }; answer: RoomView };
    try_task: { arguments: { game: string; options?: Record<string, unknown> | null; }; answer: GameView };
    what_to_teach: { arguments: { code: string; series?: number | null; }; answer: TeachingPoint[] };
  }

  interface OwnTaskView {
    task: number;
    game: string;
    title: string;
    state: "not_begun" | "begun" | "stuck" | "done";
    label: string;
    account: string[];
    game_id: string | null;
    earlier: string[];
    over: boolean;
    score: number;
    goes: number;
    tries: number;
    hints: number;
    helped: boolean;
    late: boolean;
    may_go_again: boolean;
  }

  interface PersonalView {
    you: YouView | null;
    game_id: string | null;
    hosting: HostingView | null;
    view: GameView | null;
  }

  interface PlaceView {
    number: number;
    name: string;
    place: number;
    score: number;
  }

  interface PlayerView {
    number: number;
    name: string;
    computer: string | null;
    here: boolean;
    score: number;
    place: number | null;
    round: AttemptView | null;
  }

  interface PronePupil {
    number: number;
    name: string;
    slips: number;
    chances: number;
    evidence: string;
  }

  interface PupilView {
    number: number;
    name: string;
    personal_code: string | null;
    done: number;
    work: WorkView[];
  }

  interface ReadyWeek {
    title: string;
    about: string;
    tasks: NamedTask[];
  }

  interface ResultsLine {
    number: number;
    name: string;
    place: number;
    score: number;
    rounds: Record<string, number>[];
  }

  interface RoomChanges {
    locked?: boolean;
    pace?: number | null;
    title?: string;
    due?: string;
  }

  interface RoomView {
    code: string;
    version: number;
    kind: "match" | "race" | "homework";
    game: string;
    status: "lobby" | "playing" | "between" | "over";
    series: number;
    round: number;
    rounds: number;
    places: number;
    timed: boolean;
    pace: number | null;
    locked: boolean;
    kept_until: string;
    host: number;
    players: PlayerView[];
    standings: PlaceView[];
    spectators: MemberView[];
    you: YouView | null;
    game_id: string | null;
    hosting: HostingView | null;
    view: GameView | null;
  }

  interface RoundClock {
    seconds: number;
    seconds_left: number | null;
  }

  interface ScoreboardView {
    series: number;
    kind: "match" | "race" | "homework";
    game: string;
    rounds: number;
    standings: ResultsLine[];
  }

  interface SharedView {
    code: string;
    version: number;
    kind: "match" | "race" | "homework";
    game: string;
    status: "lobby" | "playing" | "between" | "over";
    series: number;
    round: number;
    rounds: number;
    places: number;
    timed: boolean;
    pace: number | null;
    locked: boolean;
    kept_until: string;
    host: number;
    players: PlayerView[];
    standings: PlaceView[];
    spectators: MemberView[];
  }

  interface SyllabusView {
    games: ListedGame[];
    weeks: ReadyWeek[];
  }

  interface TaskView {
    task: number;
    game: string;
    title: string;
  }

  interface TeachingPoint {
    game: string;
    fault: string;
    remedy: string;
    pupils: PronePupil[];
    example: FaultExample | null;
  }

  interface WorkView {
    state: "not_begun" | "begun" | "stuck" | "done";
    label: string;
    account: string[];
    game_id: string | null;
    earlier: string[];
    over: boolean;
    score: number;
    goes: number;
    tries: number;
    hints: number;
    helped: boolean;
    late: boolean;
  }

  interface YouView {
    number: number;
    name: string;
    role: "plays" | "watches" | "left" | "removed";
    may_play: boolean;
  }
}
