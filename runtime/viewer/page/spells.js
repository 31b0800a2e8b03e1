// Which objects were in a state, and when. A spell is one unbroken stay in a state.

/**
 * @typedef {{status: import("./run.js").Status, first: number, last: number}} Spell in frames
 * @typedef {{spells: Spell[], counts: number[]}} StateHistory longest first; objects by frame
 */

/**
 * The history of each state that occurs in a run.
 * @param {import("./run.js").Run} run
 */
export function stateHistories(run) {
  /** @type {Map<string, StateHistory>} */
  const histories = new Map();
  /** @param {Spell} spell */
  const add = spell => {
    const {state} = spell.status;
    const history = histories.get(state) || {spells: [], counts: run.frames.map(() => 0)};
    histories.set(state, history);
    history.spells.push(spell);
    for (let frame = spell.first; frame <= spell.last; ++frame) ++history.counts[frame];
  };
  for (const id of run.ids) {
    const {frames, values} = run.statuses.all(id);
    /** @type {Spell | undefined} */
    let open;
    values.forEach((status, index) => {
      if (open && status && status.state === open.status.state) return;
      if (open) add({...open, last: frames[index] - 1});
      open = status && {status, first: frames[index], last: run.lastFrame};
    });
    if (open) add(open);
  }
  for (const {spells} of histories.values()) {
    spells.sort((a, b) => b.last - b.first - (a.last - a.first) || a.first - b.first);
  }
  return histories;
}
