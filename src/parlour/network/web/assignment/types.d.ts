// Made by `python -m tools.page_types`. Change the Python, and run that.

declare namespace Parlour {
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

  interface Operations {
    assignment_key: { arguments: { data: Blob; seed: number; }; answer: Blob };
    assignment_marks: { arguments: { data: Blob; }; answer: KeptFile[] };
    assignment_set: { arguments: { data: Blob; seed: number; }; answer: Blob };
    assignment_workbook: { arguments: { data: Blob; }; answer: Blob };
  }
}
