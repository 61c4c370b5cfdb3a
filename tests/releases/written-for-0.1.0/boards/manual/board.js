import { h } from "/static/games/engine/board/dom.js";

export function mount(root, host) {
  const scores = host.players.map(() => h("b"));
  const pot = h("p", { class: "roller-pot" });
  const moves = h("div", { class: "roller-moves" });
  const seats = scores.map((score, seat) => h("p", {}, host.badge(seat), score));
  root.append(...seats, pot, moves);
  const button = (move) =>
    h("button", { class: "button", onclick: () => host.play(move) }, move.action);
  return {
    draw({ view, prompt }) {
      scores.forEach((score, seat) => score.replaceChildren(view.scores[seat]));
      pot.textContent = `Pot: ${view.pot}`;
      moves.replaceChildren(...(prompt?.moves ?? []).map(button));
    },
    async animate(event) {
      if (event.kind !== "roll") return;
      host.sound("roll");
      await host.wait(300);
    },
    describe: ({ kind, seat, face }) =>
      kind === "roll" ? `${host.players[seat].name} rolls ${face}.` : null,
  };
}
