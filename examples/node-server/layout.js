// Goofspiel's table, as data. The lobby draws it, so this server sends no script.

export const LAYOUT = {
  parts: [
    { type: "scores", field: "scores", label: "Points" },
    { type: "cards", field: "prize", label: "Prize" },
    { type: "cards", field: "your_bid", label: "Your bid" },
    { type: "cards", field: "last_bids", label: "Last round", by_seat: true },
    { type: "note", text: "Prizes to come: {prizes_to_come}" },
    { type: "hand", field: "hand", move: "bid" },
    {
      type: "words",
      field: "players",
      text: "cards",
      caption: "Held by {player:player}",
    },
  ],
  prompts: { choose_a_card: "Bid a card for the prize." },
  log: {
    bid_in_secret: "{seat} has bid.",
    showed: "{seat} shows {card}.",
    won: { text: "{seat} takes the prize of {prize}.", sound: "score", announce: true },
    tie: { text: "A tie, so nobody takes the prize of {prize}.", announce: true },
  },
  help: [
    "Everyone holds the cards 1 to {cards}. Each round a prize is turned up, and everyone bids one card in secret.",
    "The highest bid takes the prize, and every card that was bid is spent. The most points win.",
  ],
  translations: {
    ru: {
      Points: "Очки",
      Prize: "Приз",
      "Your bid": "Ваша ставка",
      "Last round": "Прошлый раунд",
      "Prizes to come: {prizes_to_come}": "Остались призы: {prizes_to_come}",
      "Bid a card for the prize.": "Поставьте карту, чтобы взять приз.",
    },
  },
};
