// Made by `python -m tools.page_types`. Change the Python, and run that.

declare namespace Parlour {
  interface ColumnView {
    letter: string;
    heading: string;
    role: "input" | "target" | "ignored";
    contents: "numbers" | "words" | "dates" | "codes";
    gaps: boolean;
    few_numbers: boolean;
    first_cells: string[];
    notes: NoteView[];
  }

  interface FeedView {
    name: string;
    column: number;
    word: number | null;
    least: number;
    greatest: number;
    low: number;
    high: number;
  }

  interface KeptFile {
    file: string;
    student: string | null;
    right: number;
    of: number;
    answers: Record<string, "right" | "wrong" | "typed" | "empty" | "unjudged">;
    first_mistake: string | null;
    comment: string;
    notes: string[];
    paper: string;
  }

  interface LessonView {
    shape: [number, number, number];
    names: string[];
    examples: [number, number[], number[]][];
    held_out: number;
    weights: number[];
    biases: number[];
    rate: number;
    train_biases: boolean;
    steps: number;
    words: string[][];
    feeds: FeedView[];
    yes_or_no: boolean;
    coloured: boolean;
    seed: number;
    enough: number;
    notes: string[];
  }

  interface LineView {
    stage: "forward" | "error" | "gradients" | "update" | "check";
    symbol: string;
    rule: "dot" | "sigmoid" | "half_square" | "total" | "difference" | "slope" | "descend";
    uses: string[];
    pattern: string;
    title: string;
    words: string;
    about: string[];
    for_biases: boolean;
  }

  interface ListView {
    names: string[];
    notes: string[];
    code_page: "cp1250" | "cp1257" | "cp1252" | "cp1251" | null;
    sheet: string | null;
    sheets: string[];
  }

  interface NetworkView {
    lesson: LessonView;
    working: WorkingView;
  }

  interface NodeView {
    name: string;
    sources: string[];
    weights: string[];
    bias: string;
  }

  interface NoteView {
    text: string;
    choice: string;
    value: string;
  }

  interface Operations {
    assignment_key: { arguments: { data: Blob; seed: number; }; answer: Blob };
    assignment_marks: { arguments: { data: Blob; }; answer: KeptFile[] };
    assignment_names: { arguments: { data: Blob; encoding?: "cp1250" | "cp1257" | "cp1252" | "cp1251" | null; sheet?: string | null; }; answer: ListView };
    assignment_set: { arguments: { data: Blob; seed: number; }; answer: Blob };
    assignment_summary: { arguments: { data: Blob; }; answer: Summary };
    assignment_workbook: { arguments: { data: Blob; }; answer: Blob };
    network_preset: { arguments: { name: "lesson" | "and" | "xor" | "ring" | "moons" | "patch"; seed?: number; hidden?: number | null; }; answer: NetworkView };
    network_table: { arguments: { data: Blob; seed?: number; hidden?: number | null; targets?: number; choices?: string; }; answer: NetworkView };
    network_understanding: { arguments: { data: Blob; seed?: number; hidden?: number | null; targets?: number; choices?: string; }; answer: UnderstandingView };
    network_weights: { arguments: { inputs: number; hidden: number; outputs: number; examples: number; seed?: number; }; answer: WeightsView };
    network_workbook: { arguments: { data: Blob; language?: string; }; answer: Blob };
    network_working: { arguments: { inputs: number; hidden: number; outputs: number; }; answer: WorkingView };
  }

  interface StageView {
    name: string;
    purpose: string;
  }

  interface Summary {
    missing: string[];
    unlisted: string[];
    hardest: string[];
  }

  interface UnderstandingView {
    sheet: string | null;
    sheets: string[];
    code_page: "cp1250" | "cp1257" | "cp1252" | "cp1251" | null;
    header: number | null;
    top_rows: number[];
    columns: ColumnView[];
    notes: NoteView[];
    examples: number;
    problem: string | null;
    doubtful: boolean;
  }

  interface WeightsView {
    weights: number[];
    biases: number[];
    working: WorkingView;
  }

  interface WorkingView {
    inputs: string[];
    targets: string[];
    hidden: NodeView[];
    output: NodeView[];
    stages: Record<string, StageView>;
    lines: LineView[];
  }
}
