// The colour and shape that stand for a value, in the picture and beside its name.

// Corners as x, y, x, y ..., sized to look as large as a circle of radius 1.
const SHAPES = {
  square: [-0.9, -0.9, 0.9, -0.9, 0.9, 0.9, -0.9, 0.9],
  diamond: [0, -1.25, 1.25, 0, 0, 1.25, -1.25, 0],
  "triangle-up": [0, -1.3, 1.3, 1, -1.3, 1],
  "triangle-down": [0, 1.3, 1.3, -1, -1.3, -1],
  cross: [
    -0.45, -1.15, 0.45, -1.15, 0.45, -0.45, 1.15, -0.45, 1.15, 0.45, 0.45, 0.45, 0.45, 1.15, -0.45,
    1.15, -0.45, 0.45, -1.15, 0.45, -1.15, -0.45, -0.45, -0.45,
  ],
};
const FULL_TURN = 2 * Math.PI;

function traceMark(pen, shape, x, y, radius) {
  const corners = SHAPES[shape];
  pen.beginPath();
  if (!corners) return pen.arc(x, y, radius, 0, FULL_TURN);
  for (let at = 0; at < corners.length; at += 2) {
    pen.lineTo(x + radius * corners[at], y + radius * corners[at + 1]);
  }
  pen.closePath();
}

// The mark of one value of the colouring column, as an element.
function mark(code) {
  const { colors, shapes } = state.column;
  const corners = SHAPES[shapes[code]]?.map(
    (place, at) => `${50 + 38 * place}%${at % 2 ? "," : " "}`,
  );
  const clipPath = corners ? `polygon(${corners.join("").slice(0, -1)})` : "circle(40%)";
  return element("span", { class: "mark", style: { background: colors[code], clipPath } });
}

const markOf = (text) => mark(state.column.codes[text]);
