// Made by `python -m tools.page_types`. Change the Python, and run that.

declare namespace Parlour {
  interface AttemptView {
    seat: number;
    score: number;
    moves: number;
    done: number;
    finished: boolean;
  }

  interface HostingView {
    options: Record<string, unknown>;
    paces: Record<string, number | null>;
    removed: MemberView[];
  }

  interface MemberView {
    number: number;
    name: string;
  }

  interface Membership {
    code: string;
    kind: "match" | "race";
    game: string;
    status: "lobby" | "playing" | "between" | "over";
    hosting: boolean;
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

  interface ResultsLine {
    number: number;
    name: string;
    place: number;
    score: number;
    rounds: Record<string, number>[];
  }

  interface RoomView {
    code: string;
    version: number;
    kind: "match" | "race";
    game: string;
    status: "lobby" | "playing" | "between" | "over";
    series: number;
    round: number;
    rounds: number;
    places: number;
    timed: boolean;
    pace: number | null;
    locked: boolean;
    host: number;
    players: PlayerView[];
    standings: PlaceView[];
    spectators: MemberView[];
    you: YouView | null;
    game_id: string | null;
    hosting: HostingView | null;
    view: GameView | null;
  }

  interface ScoreboardView {
    series: number;
    kind: "match" | "race";
    game: string;
    rounds: number;
    standings: ResultsLine[];
  }

  interface SharedView {
    code: string;
    version: number;
    kind: "match" | "race";
    game: string;
    status: "lobby" | "playing" | "between" | "over";
    series: number;
    round: number;
    rounds: number;
    places: number;
    timed: boolean;
    pace: number | null;
    locked: boolean;
    host: number;
    players: PlayerView[];
    standings: PlaceView[];
    spectators: MemberView[];
  }

  interface YouView {
    number: number;
    name: string;
    role: "plays" | "watches" | "left" | "removed";
    may_play: boolean;
  }
}
