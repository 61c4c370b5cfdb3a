/**
 * The module in `parts/` for each type of part. Its export `parts` has what creates each.
 * The server reads this table too, to tell a page which files to preload.
 */
export const MODULES = {
  grid: "grid",
  hand: "cards",
  cards: "cards",
  card_backs: "cards",
  pile: "cards",
  trick: "trick",
  dice: "dice",
  words: "slips",
  counter: "figures",
  scores: "figures",
  score_sheet: "score-sheet",
  note: "note",
  choice: "controls",
  button: "controls",
  text_field: "controls",
};
