// This module reads the text that an element shows as one string, and maps offsets in it back to the element's nodes.

export class ShownText {
  text = "";
  /** @type {{node: Text, start: number}[]} */
  #pieces = [];

  /** @param {Element} root */
  constructor(root) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const node = /** @type {Text} */ (walker.currentNode);
      if (node.parentElement?.hidden) continue;
      this.#pieces.push({ node, start: this.text.length });
      this.text += node.data;
    }
  }

  /**
   * Gives one range for each node that holds some of the text between two offsets.
   * @param {number} from @param {number} to
   */
  ranges(from, to) {
    return this.#pieces
      .filter(({ node, start }) => Math.max(from, start) < Math.min(to, start + node.length))
      .map(({ node, start }) => {
        const range = new Range();
        range.setStart(node, Math.max(0, from - start));
        range.setEnd(node, Math.min(node.length, to - start));
        return range;
      });
  }

  /** Gives the offsets at which a range begins and ends. @param {Range} range @returns {[number, number]} */
  offsets(range) {
    const inside = this.#pieces.filter(({ node }) => range.intersectsNode(node));
    const first = inside[0];
    const last = inside[inside.length - 1];
    if (!first) return [0, 0];
    return [
      first.start + (first.node === range.startContainer ? range.startOffset : 0),
      last.start + (last.node === range.endContainer ? range.endOffset : last.node.length),
    ];
  }
}
