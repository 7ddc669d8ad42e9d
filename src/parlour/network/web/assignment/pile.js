/** The marks so far, to which late files are added. The files themselves are not kept. */

import { call } from "../../../shell/web/call.js";
import { Problem } from "../../../shell/web/problem.js";
import { language, t } from "../../../shell/web/texts.js";

const MAX_UPLOAD = 10_000_000;

export class Pile {
  #desk;

  /** @param {import("../desk.js").Desk} desk */
  constructor(desk) {
    this.#desk = desk;
  }

  /** @returns {Parlour.KeptFile[]} */
  get marks() {
    return this.#desk.take("marks") ?? [];
  }

  /** @returns {{marks: Parlour.KeptFile[], undone: boolean} | null} what the last change replaced */
  get aside() {
    return this.#desk.take("aside");
  }

  /** @param {File[]} files */
  async add(files) {
    const { marks } = this;
    this.#keep(await marked(files, marks), marks.length > 0 ? { marks, undone: false } : null);
  }

  /** Changes places with the marks set aside, so that this can be undone in its turn. */
  undo() {
    const { marks, aside } = this;
    if (aside) this.#keep(aside.marks, { marks, undone: !aside.undone });
  }

  clear() {
    this.#keep(null, null);
  }

  /** Words the marks afresh, if the page's language has changed. */
  async translate() {
    const { marks, aside } = this;
    if (marks.length === 0 || this.#desk.take("language") === language) return;
    this.#keep(
      await marked([], marks),
      aside && { ...aside, marks: await marked([], aside.marks) },
    );
  }

  /** @param {string[]} names of the class */
  async summary(names) {
    return call("assignment_summary", { data: await bundled([], this.marks, names) });
  }

  /** @param {string[]} names of the class */
  async workbook(names) {
    return call("assignment_workbook", { data: await bundled([], this.marks, names) });
  }

  /**
   * @param {Parlour.KeptFile[] | null} marks
   * @param {Pile["aside"]} aside
   */
  #keep(marks, aside) {
    this.#desk.put("marks", marks);
    this.#desk.put("language", language);
    this.#desk.put("aside", aside, { spare: true });
  }
}

/** @type {(files: File[], earlier: Parlour.KeptFile[]) => Promise<Parlour.KeptFile[]>} */
const marked = async (files, earlier) =>
  call("assignment_marks", { data: await bundled(files, earlier) });

/**
 * A line of names and sizes, then the files, then what was kept of earlier ones. The files are read
 * now, as they may change on disk.
 * @param {File[]} files
 * @param {Parlour.KeptFile[]} earlier
 * @param {string[]} [names] of the class
 */
async function bundled(files, earlier, names = []) {
  const listed = names.length > 0 ? [JSON.stringify(names.join("\n"))] : [];
  const papers = [...earlier.map(({ paper }) => paper), ...listed].join("\n");
  const contents = `${JSON.stringify(files.map(({ name, size }) => [name, size]))}\n`;
  if (new Blob([contents, ...files, papers]).size > MAX_UPLOAD) {
    throw new Problem(t("The files come to more than 10 MB. Mark fewer at once."), 413);
  }
  const read = files.map((file) =>
    file.arrayBuffer().catch(() => {
      const why = t("{name} cannot be read. If it is a folder, zip it or choose its files.", {
        name: file.name,
      });
      throw new Problem(why, 422);
    }),
  );
  return new Blob([contents, ...(await Promise.all(read)), papers]);
}
