// Connect Four for the peers. The board is 42 cells, row 0 on top: 0 is empty, 1 and 2 are the
// seats. A win or a draw clears it, so a match never ends.
const DIRECTIONS = [
  [0, 1],
  [1, 0],
  [1, 1],
  [1, -1],
];

export const emptyBoard = () => Array(42).fill(0);

function wins(board, row, column, disc) {
  return DIRECTIONS.some(([down, across]) => {
    let run = 1;
    for (const sign of [1, -1]) {
      let r = row + sign * down;
      let c = column + sign * across;
      while (r >= 0 && r < 6 && c >= 0 && c < 7 && board[r * 7 + c] === disc) {
        run++;
        r += sign * down;
        c += sign * across;
      }
    }
    return run >= 4;
  });
}

/** Drops a disc into `game.board`. Returns whether the move was legal. */
export function drop(game, seat, column) {
  const { board } = game;
  if (!Number.isInteger(column) || column < 0 || column > 6 || board[column] !== 0) return false;
  let row = 5;
  while (board[row * 7 + column] !== 0) row--;
  board[row * 7 + column] = seat + 1;
  if (wins(board, row, column, seat + 1) || !board.slice(0, 7).includes(0))
    game.board = emptyBoard();
  return true;
}
