// Made by `python -m tools.page_types`. Change the Python, and run that.

declare namespace Parlour {
  interface MarkedFile {
    file: string;
    student: string | null;
    right: number;
    of: number;
    answers: Record<string, "right" | "wrong" | "typed" | "empty">;
    first_mistake: string | null;
    comment: string;
    notes: string[];
  }

  interface Operations {
    assignment_key: { arguments: { data: Blob; seed: number; }; answer: Blob };
    assignment_marks: { arguments: { data: Blob; }; answer: MarkedFile[] };
    assignment_set: { arguments: { data: Blob; seed: number; }; answer: Blob };
    assignment_workbook: { arguments: { data: Blob; }; answer: Blob };
  }
}
