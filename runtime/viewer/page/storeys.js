// Which rooms the map shows, where some lie over others. As in a floor plan, a storey is the rooms
// that a level plane cuts.
import {isDungeon} from "./ground.js";

/** @typedef {(cell: number) => boolean} CellTest */

/** Metres from a storey's floor up to its plane. Floors within that are one storey. */
const cutHeight = 1.5;

export class Storeys {
  /** @param {import("./run.js").Run} run @param {import("./ground.js").Ground} ground */
  constructor(run, ground) {
    /** @type {Map<number, {floor: number, ceiling: number, dungeon?: number}>} */
    this.rooms = new Map();
    for (const block of run.frames.flatMap(frame => frame.ground)) {
      if (block.rooms.length === 0) continue;
      const dungeon = isDungeon(block) ? block.id : undefined;
      for (const {cell, low: [, , floor], high} of ground.artwork(block).rooms) {
        // A room without walls or a ceiling must still reach the plane of its own storey.
        const ceiling = Math.max(high[2], floor + cutHeight + 0.1);
        if (Number.isFinite(floor)) this.rooms.set(cell, {floor, ceiling, dungeon});
      }
    }
    /**
     * The heights that can be chosen, ascending.
     * @type {number[]}
     */
    this.floors = [];
    const all = [...this.rooms.values()].map(room => Math.round(room.floor * 10) / 10);
    for (const floor of all.sort((a, b) => a - b)) {
      const last = this.floors[this.floors.length - 1];
      if (last === undefined || floor >= last + cutHeight) this.floors.push(floor);
    }
  }

  /**
   * Whether a cell is shown. Outdoor cells always are.
   * @param {string} choice "all", a floor's height, or "auto" for the storey of `chosen`
   * @param {import("./run.js").Thing | undefined} chosen
   * @returns {CellTest}
   */
  test(choice, chosen) {
    const home = choice === "auto" && chosen && chosen.isOnMap ? Number(chosen.cell) : 0;
    const homeRoom = this.rooms.get(home);
    const plane = (chosen && homeRoom ? chosen.z : Number(choice)) + cutHeight;
    if (Number.isNaN(plane)) return () => true;
    return cell => {
      const room = this.rooms.get(cell);
      if (!room || cell === home) return true;
      // Dungeons reach beyond their landblocks, and so overlap each other.
      if (homeRoom && room.dungeon !== homeRoom.dungeon) return false;
      return room.floor <= plane && plane < room.ceiling;
    };
  }
}
