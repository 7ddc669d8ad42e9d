// Made by `python -m tools.page_types`. Change the Python, and run that.

declare namespace Parlour {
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
    scales: ScaleView[];
    yes_or_no: boolean;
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

  interface Operations {
    network_preset: { arguments: { name: "lesson" | "and" | "xor" | "patch"; seed?: number; hidden?: number | null; }; answer: NetworkView };
    network_table: { arguments: { data: Blob; seed?: number; hidden?: number | null; targets?: number; }; answer: NetworkView };
    network_workbook: { arguments: { data: Blob; language?: string; }; answer: Blob };
    network_working: { arguments: { inputs: number; hidden: number; outputs: number; }; answer: WorkingView };
  }

  interface ScaleView {
    least: number;
    greatest: number;
    low: number;
    high: number;
  }

  interface StageView {
    name: string;
    purpose: string;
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
