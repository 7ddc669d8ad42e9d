// Made by `python -m tools.page_types`. Change the Python, and run that.

declare namespace Parlour {
  interface AttemptView {
    seat: number;
    score: number;
    moves: number;
    done: number;
    finished: boolean;
  }

  interface ByLink {
    classes: Listed[];
    homework: HomeworkView[];
  }

  interface Card {
    number: number | null;
    name: string;
    picture: number;
    code: string;
    link: string;
    qr: QrCode;
  }

  interface ClassPupil {
    number: number;
    name: string;
    picture: number;
    code: string;
    homework: WeekWork[];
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

  interface HandInsTaken {
    taken: Taken[];
    refused: string[];
  }

  interface HardTask {
    task: number;
    game: string;
    title: string;
    stuck: number;
    tried: number;
    account: string;
  }

  interface HomeworkOrder {
    tasks: Record<string, unknown>[];
    title?: string;
    due?: string | null;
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
    kept_until: string | null;
    class_code: string | null;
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

  interface IdeaView {
    game: string;
    chapter: number;
    title: string;
    state: "mastered" | "on_the_way" | "not_begun";
    label: string;
    account: string;
    puzzles: number;
    tried: number;
    solved: number;
    flawless: number;
  }

  interface Invitation {
    link: string;
  }

  interface LinkedHomework {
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
    kept_until: string | null;
    class_code: string | null;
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
    link: string;
  }

  interface Listed {
    code: string;
    name: string;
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
    class_code: string | null;
  }

  interface NamedTask {
    task: Record<string, unknown>;
    title: string;
  }

  interface Operations {
    add_computer: { arguments: { code: string; computer?: string | null; }; answer: RoomView };
    add_pupils: { arguments: { code: string; pupils: string[]; }; answer: SchoolClassView };
    change_game: { arguments: { code: string; kind: "match" | "race"; game: string; options: Record<string, unknown>; }; answer: RoomView };
    close_room: { arguments: { code: string; }; answer: null };
    delete_class: { arguments: { code: string; }; answer: null };
    delete_homework_by_link: { arguments: { code: string; }; answer: null };
    discard_sender: { arguments: { code: string; sender: string; }; answer: SchoolClassView };
    edit_class: { arguments: { code: string; name?: string | null; open?: boolean | null; }; answer: SchoolClassView };
    edit_member: { arguments: { code: string; member: number; changes: MemberChanges; }; answer: RoomView };
    edit_room: { arguments: { code: string; changes: RoomChanges; }; answer: RoomView };
    end_round: { arguments: { code: string; }; answer: RoomView };
    enter_class: { arguments: { class_code: string; code: string; seal?: string; }; answer: SchoolClassView };
    give_name: { arguments: { code: string; name: string; mine?: boolean; }; answer: HomeworkView };
    give_seat: { arguments: { code: string; seat: number; number?: number | null; computer?: string | null; }; answer: RoomView };
    hand_in: { arguments: { code: string; }; answer: string[] };
    join_class: { arguments: { code: string; name: string; }; answer: Card };
    join_room: { arguments: { code: string; name: string; plays?: boolean | null; }; answer: RoomView };
    leave_class: { arguments: { code: string; }; answer: null };
    make_class: { arguments: { name: string; pupils?: string[] | null; open?: boolean | null; }; answer: SchoolClassView };
    make_class_by_link: { arguments: { name: string; pupils?: string[] | null; }; answer: SchoolClassView };
    make_room: { arguments: { kind: "match" | "race" | "homework"; name?: string; plays?: boolean; plan: Record<string, unknown>; }; answer: RoomView };
    match_sender: { arguments: { code: string; sender: string; pupil?: number | null; new?: boolean; }; answer: SchoolClassView };
    merge_pupils: { arguments: { code: string; number: number; into: number; }; answer: SchoolClassView };
    my_classes: { arguments: {}; answer: SchoolClassView[] };
    my_rooms: { arguments: {}; answer: Membership[] };
    next_own_task: { arguments: { code: string; task?: number | null; again?: boolean; }; answer: HomeworkView };
    next_task: { arguments: { code: string; task?: number | null; again?: boolean; }; answer: HomeworkView };
    open_homework: { arguments: { link: string; }; answer: HomeworkView };
    propose_tasks: { arguments: { code: string; }; answer: Proposal[] };
    read_names: { arguments: { data: Blob; }; answer: ReadNames };
    redate_homework_by_link: { arguments: { code: string; due: string; }; answer: null };
    remove_member: { arguments: { code: string; member: number; }; answer: RoomView };
    remove_pupil: { arguments: { code: string; number: number; }; answer: SchoolClassView };
    rename_pupil: { arguments: { code: string; number: number; name: string; }; answer: SchoolClassView };
    renew_card: { arguments: { code: string; number: number; }; answer: SchoolClassView };
    renew_teacher_key: { arguments: { code: string; }; answer: Card };
    results_csv: { arguments: { code: string; series?: number | null; }; answer: Blob };
    results_xlsx: { arguments: { code: string; series?: number | null; }; answer: Blob };
    resume_homework: { arguments: { code: string; personal_code: string; }; answer: RoomView };
    room_results: { arguments: { code: string; }; answer: ScoreboardView[] };
    round_clock: { arguments: { code: string; }; answer: RoundClock | null };
    see_by_link: { arguments: {}; answer: ByLink };
    see_cards: { arguments: { code: string; number?: number | null; }; answer: Card[] };
    see_class: { arguments: { code: string; series?: number | null; }; answer: ClassView };
    see_homework_by_link: { arguments: { code: string; }; answer: LinkedHomework };
    see_invitation: { arguments: { code: string; }; answer: Invitation };
    see_own_homework: { arguments: { code: string; }; answer: HomeworkView };
    see_pupil: { arguments: { code: string; number: number; }; answer: PupilReport };
    see_room: { arguments: { code: string; }; answer: RoomView };
    see_syllabus: { arguments: {}; answer: SyllabusView };
    see_teacher_key: { arguments: { code: string; }; answer: Card };
    see_term: { arguments: { code: string; }; answer: SchoolClassView };
    see_work: { arguments: { code: string; member: number; }; answer: MembersWork };
    set_homework_by_link: { arguments: { code: string; order: HomeworkOrder; }; answer: LinkedHomework };
    sign_out: { arguments: { code: string; }; answer: RoomView };
    skip_turn: { arguments: { code: string; turn?: number | null; }; answer: RoomView };
    start_round: { arguments: { code: string; series?: number; round?: number | null; }; answer: RoomView };
    take_hand_ins: { arguments: { text: string; }; answer: HandInsTaken };
    term_xlsx: { arguments: { code: string; }; answer: Blob };
    try_task: { arguments: { game: string; options?: Record<string, unknown> | null; }; answer: GameView };
    what_to_teach: { arguments: { code: string; series?: number | null; }; answer: TeachingPoint[] };
  }

  interface OwnRoomView {
    code: string;
    kind: "match" | "race" | "homework";
    game: string;
    status: "lobby" | "playing" | "between" | "over";
    open: boolean;
    title: string;
    day: string;
    work: WeekWork | null;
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

  interface Proposal {
    task: Record<string, unknown>;
    title: string;
    why: string;
  }

  interface PupilReport {
    pupil: ClassPupil;
    homework: SetRoomView[];
    ideas: IdeaView[];
    trends: Trend[];
  }

  interface PupilView {
    number: number;
    name: string;
    personal_code: string | null;
    done: number;
    work: WorkView[];
  }

  interface ReadNames {
    names: string[];
    notes: string[];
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
    kept_until: string | null;
    class_code: string | null;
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

  interface SchoolClassView {
    code: string;
    name: string;
    open: boolean;
    role: "teacher" | "pupil" | null;
    kept_until?: string;
    homework?: OwnRoomView[];
    races?: OwnRoomView[];
    pupils?: ClassPupil[];
    link?: string;
    senders?: SenderView[];
  }

  interface ScoreboardView {
    series: number;
    kind: "match" | "race" | "homework";
    game: string;
    rounds: number;
    standings: ResultsLine[];
  }

  interface SenderView {
    sender: string;
    name: string;
    pupil: number | null;
    likeliest: number | null;
  }

  interface SetRoomView {
    code: string;
    kind: "match" | "race" | "homework";
    game: string;
    status: "lobby" | "playing" | "between" | "over";
    open: boolean;
    title: string;
    day: string;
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
    kept_until: string | null;
    class_code: string | null;
    host: number;
    players: PlayerView[];
    standings: PlaceView[];
    spectators: MemberView[];
  }

  interface SyllabusView {
    games: ListedGame[];
    weeks: ReadyWeek[];
  }

  interface Taken {
    homework: string;
    title: string;
    name: string;
    waits: boolean;
    news: boolean;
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

  interface Trend {
    game: string;
    fault: string;
    points: TrendPoint[];
    change: "better" | "worse" | "unclear" | "too_few";
    verdict: string;
  }

  interface TrendPoint {
    day: string;
    slips: number;
    chances: number;
  }

  interface WeekWork {
    done: number;
    of: number;
    helped: number;
    state: "before" | "not_begun" | "begun" | "done";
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
