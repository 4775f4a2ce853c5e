// The field that both examples play on, drawn on the page's canvas.

export const [COLUMNS, ROWS] = [96, 54];
const CELL = 12;

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
[canvas.width, canvas.height] = [COLUMNS * CELL, ROWS * CELL];

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Calls back with each cell that is pressed or dragged over, with none left out.
 * @param {(cell: [number, number], event: PointerEvent) => void} listener
 */
export function onPaint(listener) {
  /** @type {[number, number] | undefined} */
  let last;
  canvas.onpointerdown = canvas.onpointermove = (event) => {
    if (event.buttons !== 1) return;
    const scale = COLUMNS / canvas.clientWidth;
    const [toX, toY] = [Math.floor(event.offsetX * scale), Math.floor(event.offsetY * scale)];
    if (toX < 0 || toY < 0 || toX >= COLUMNS || toY >= ROWS) return;
    if (event.type === "pointerdown" || !last) listener((last = [toX, toY]), event);
    let [x, y] = last;
    while (x !== toX || y !== toY) {
      if (Math.abs(toX - x) > Math.abs(toY - y)) x += Math.sign(toX - x);
      else y += Math.sign(toY - y);
      listener([x, y], event);
    }
    last = [x, y];
  };
}

/**
 * @param {Iterable<number>} walls The index of each blocked cell, counted row by row.
 * @param {Float64Array} units The x and y of each unit.
 */
export function draw(walls, units) {
  pen.fillStyle = "#24402e";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.fillStyle = "#b8b2a4";
  for (const index of walls) {
    pen.fillRect((index % COLUMNS) * CELL, Math.floor(index / COLUMNS) * CELL, CELL, CELL);
  }
  pen.fillStyle = "#ffb84d";
  for (let at = 0; at < units.length; at += 2) {
    const [x = 0, y = 0] = units.subarray(at, at + 2);
    pen.fillRect(x * CELL + 2, y * CELL + 2, CELL - 4, CELL - 4);
  }
}
