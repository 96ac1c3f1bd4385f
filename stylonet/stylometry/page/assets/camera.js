// Which part of a layout is on the stage. Zoom 1 shows all of it, whatever the stage's size.

class Camera {
  zoom = 1;
  middle = null; // in the layout's units; null is the layout's own middle

  // Take up a layout and the stage's size. Must precede any other call.
  frame(layout, width, height) {
    layout.box ??= layout.tree
      ? { left: -1, right: 1, top: -1, bottom: 1 }
      : boundsOf(layout, NAMES.keys());
    const { left, right, top, bottom } = layout.box;
    const margin = layout.tree ? treeMargin(width, height) : Math.min(48, width / 16);
    const scales = [(width - 2 * margin) / (right - left), (height - 2 * margin) / (bottom - top)];
    Object.assign(this, { layout, width, height, home: [(left + right) / 2, (top + bottom) / 2] });
    this.fitted = Math.max(Math.min(...scales, 1e12), 1e-12);
  }

  // A point of the layout lies at (point * scale + offset) on the stage.
  get transform() {
    const scale = this.fitted * this.zoom;
    const [x, y] = this.middle ?? this.home;
    return { scale, left: this.width / 2 - x * scale, top: this.height / 2 - y * scale };
  }

  project() {
    const { scale, left, top } = this.transform;
    const { x, y } = this.layout;
    return { x: x.map((each) => each * scale + left), y: y.map((each) => each * scale + top) };
  }

  pan(dx, dy) {
    const [x, y] = this.middle ?? this.home;
    const { scale } = this.transform;
    this.middle = [x - dx / scale, y - dy / scale];
  }

  zoomAt(factor, x = this.width / 2, y = this.height / 2) {
    const [dx, dy] = [x - this.width / 2, y - this.height / 2];
    this.pan(-dx, -dy);
    this.zoom = Math.min(Math.max(this.zoom * factor, 0.5), 50 + N_TEXTS / 10);
    this.pan(dx, dy);
  }

  reset() {
    this.zoom = 1;
    this.middle = null;
  }

  // Bring texts onto the stage, near enough to tell them from the others.
  reveal(texts) {
    const { left, right, top, bottom } = boundsOf(this.layout, texts);
    const room = 0.55 * Math.min(this.width / (right - left), this.height / (bottom - top));
    const side = Math.min(this.width, this.height);
    const legible = this.layout.tree
      ? (TREE_LABEL_SIZE * N_TEXTS) / (FULL_TURN * this.fitted)
      : (50 * Math.sqrt(N_TEXTS)) / side;
    const zoom = Math.min(Math.max(this.zoom, legible), room / this.fitted);
    if (zoom <= 1.1) return this.reset();
    this.zoom = zoom;
    this.middle = [(left + right) / 2, (top + bottom) / 2];
  }
}

// Room for the names around a tree, where they would be legible.
function treeMargin(width, height) {
  const half = Math.min(width, height) / 2;
  const longest = NAMES.slice(0, 1000).reduce((most, name) => Math.max(most, name.length), 0);
  const wanted = Math.min(
    16 + 0.58 * TREE_LABEL_SIZE * Math.min(longest, LONGEST_LABEL),
    0.6 * half,
  );
  const spare = half - ((SMALLEST_TREE_LABEL + 0.1) * N_TEXTS) / FULL_TURN;
  return spare > 0.7 * wanted ? Math.min(wanted, spare) : Math.min(60, half / 6);
}
