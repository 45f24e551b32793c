// A dungeon while it is traced: its rooms, their joins, and undo. It knows nothing of the page.

import { newEntry } from "/static/pack-work.js";

/**
 * A space or a monster, as the pack holds it.
 * @typedef {{id: string, x: number, y: number, width: number, height: number, joins: string[], [field: string]: any}} Room
 * @typedef {{name: string, life: number[], spaces?: Room[], monsters?: Room[], [field: string]: any}} Dungeon
 */

export const SHEET_WIDTH = 2000; // a photo spans this many of the pack's units
const MOST = { spaces: 150, monsters: 16, joins: 24, undo: 200, place: 10000 };
// As parts of a space's size:
const SNAP = 0.2; // a room this near to lining up with a neighbour does so
const GAP = 0.3; // rooms this near are side by side...
const SHARED = 0.35; // ...if they share this much of a side

/** @param {Room} room */
export const isMonster = (room) => "boxes" in room;
const usualRewards = () => ({ first: { gems: 2 }, second: { gems: 1 } });
const clamp = (value, low, high) => Math.round(Math.min(Math.max(value, low), high));

export class Draft {
  #past = [];
  #beforeBoss = new Map(); // a monster's id -> its rewards before it was made the boss

  /**
   * `earlier` is the draft that this one replaces, whose settings it keeps.
   * @param {Dungeon} dungeon
   * @param {Draft} [earlier]
   */
  constructor(dungeon, earlier) {
    const filled = (size) => (room) => ({ width: size, height: size, joins: [], ...room });
    const { spaces = [], monsters = [] } = dungeon;
    /** @type {Dungeon} */
    this.dungeon = { ...dungeon, spaces: spaces.map(filled(100)), monsters: monsters.map(filled(200)) };
    const sizes = this.dungeon.spaces.map((space) => Math.min(space.width, space.height)).sort((a, b) => a - b);
    /** @type {number} */
    this.size = sizes[sizes.length >> 1] ?? earlier?.size ?? 130;
    /** @type {boolean} */
    this.joinsNeighbours = earlier?.joinsNeighbours ?? true;
  }

  get rooms() {
    return [...this.dungeon.spaces, ...this.dungeon.monsters];
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  /** @param {string} id */
  room(id) {
    return this.rooms.find((room) => room.id === id);
  }

  /** @type {(x: number, y: number) => Room | undefined} */
  roomAt(x, y) {
    return this.rooms.find((room) => Math.abs(x - room.x) <= room.width / 2 && Math.abs(y - room.y) <= room.height / 2);
  }

  remember() {
    this.#past = [...this.#past.slice(-MOST.undo), JSON.stringify([this.dungeon, this.size])];
  }

  undo() {
    if (this.canUndo) [this.dungeon, this.size] = JSON.parse(this.#past.pop());
  }

  // The dungeon as a pack holds it. A space that has no number yet is left out.
  finished() {
    const spaces = this.dungeon.spaces.filter((space) => !unnumbered(space));
    const ids = new Set([...spaces, ...this.dungeon.monsters].map((room) => room.id));
    const tidy = (room) => ({ ...room, joins: room.joins.filter((id) => ids.has(id)) });
    return { ...this.dungeon, spaces: spaces.map(tidy), monsters: this.dungeon.monsters.map(tidy) };
  }

  /**
   * A new space. One that was placed and given no number was a slip of the finger, and goes.
   * @type {(x: number, y: number) => Room}
   */
  place(x, y) {
    for (const slip of this.dungeon.spaces.filter(unnumbered)) this.remove(slip);
    if (this.dungeon.spaces.length >= MOST.spaces) throw new RangeError(`A dungeon has at most ${MOST.spaces} spaces.`);
    const space = newEntry({ id: this.#freeId("s"), x, y, width: this.size, height: this.size, joins: [] });
    this.dungeon.spaces.push(space);
    this.move(space, x, y);
    this.lastTap = { id: space.id, x, y };
    return space;
  }

  /** @type {(space: Room) => Room} */
  toMonster(space) {
    if (this.dungeon.monsters.length >= MOST.monsters)
      throw new RangeError(`A dungeon has at most ${MOST.monsters} monsters.`);
    this.remove(space);
    const [id, size] = [this.#freeId("m"), clamp(2 * this.size, 20, 1000)];
    const { x, y } = this.lastTap?.id === space.id ? this.lastTap : space;
    const monster = newEntry({
      id,
      name: `Monster ${id.slice(1)}`,
      x,
      y,
      width: size,
      height: size,
      boxes: 4,
      ...usualRewards(),
      joins: [],
    });
    this.dungeon.monsters.push(monster);
    this.move(monster, x, y);
    return monster;
  }

  /** @type {(room: Room, x: number, y: number) => void} */
  move(room, x, y) {
    const [neighbours, far] = [this.#neighbours(room), Math.hypot(room.x - x, room.y - y) > this.size];
    const near = this.rooms.filter((other) => other !== room && Math.hypot(other.x - x, other.y - y) < 3.5 * this.size);
    room.x = this.#snapped(
      x,
      room.width,
      near.map((other) => [other.x, other.width]),
    );
    room.y = this.#snapped(
      y,
      room.height,
      near.map((other) => [other.y, other.height]),
    );
    this.#rejoin(room, far ? this.rooms : neighbours);
  }

  /** @type {(room: Room, width: number, height: number) => void} */
  resize(room, width, height) {
    const neighbours = this.#neighbours(room);
    [room.width, room.height] = [clamp(width, 20, 1000), clamp(height, 20, 1000)];
    this.#rejoin(room, neighbours);
  }

  /** @param {Room} monster */
  toggleBoss(monster) {
    const { id, boss, first, second, hurts_boss } = monster;
    if (!boss) this.#beforeBoss.set(id, { first, second, hurts_boss });
    const plain = { ...usualRewards(), ...this.#beforeBoss.get(id), boss: false };
    Object.assign(monster, boss ? plain : { boss: true, hurts_boss: 0, second: {}, first: { gems: 6, damage: 2 } });
  }

  /**
   * Every room grows or shrinks with the usual size of a space.
   * @param {number} size
   */
  rescale(size) {
    for (const room of this.rooms) {
      room.width = clamp((room.width * size) / this.size, 20, 1000);
      room.height = clamp((room.height * size) / this.size, 20, 1000);
    }
    this.size = size;
  }

  /** @param {Room} room */
  remove(room) {
    for (const list of ["spaces", "monsters"])
      this.dungeon[list] = this.dungeon[list].filter((other) => other !== room);
    for (const other of this.rooms) other.joins = other.joins.filter((id) => id !== room.id);
  }

  joined(one, other) {
    return one.joins.includes(other.id) || other.joins.includes(one.id);
  }

  /** @type {(one: Room, other: Room) => void} */
  toggleJoin(one, other) {
    if (this.joined(one, other)) {
      one.joins = one.joins.filter((id) => id !== other.id);
      other.joins = other.joins.filter((id) => id !== one.id);
    } else if (one.joins.length < MOST.joins) one.joins.push(other.id);
    else if (other.joins.length < MOST.joins) other.joins.push(one.id);
  }

  // Joins a room to its neighbours, and parts it from any of `earlier` that it no longer touches.
  #rejoin(room, earlier) {
    for (const other of earlier)
      if (this.joined(room, other) && !this.#beside(room, other)) this.toggleJoin(room, other);
    for (const other of this.#neighbours(room)) this.#join(room, other);
  }

  #neighbours(room) {
    return this.rooms.filter((other) => this.#beside(room, other));
  }

  // Call it before a rescale, and what it returns afterwards: that joins the rooms which have grown to meet.
  // Those that met before are left as they are, for the owner may have parted them.
  joinLater() {
    const pairs = this.rooms.flatMap((room, index, all) => all.slice(index + 1).map((other) => [room, other]));
    const apart = pairs.filter(([room, other]) => !this.#beside(room, other));
    return () => {
      for (const [room, other] of apart) if (this.#beside(room, other)) this.#join(room, other);
    };
  }

  // Puts each start space that has no side on one, by halving the sheet the way that the starts lie furthest apart.
  guessSides() {
    const starts = this.dungeon.spaces.filter((space) => space.kind === "start");
    const range = (axis) => [
      Math.min(...starts.map((each) => each[axis])),
      Math.max(...starts.map((each) => each[axis])),
    ];
    const spread = (axis) => range(axis)[1] - range(axis)[0];
    const axis = spread("x") >= spread("y") ? "x" : "y";
    for (const start of starts) start.side ??= start[axis] <= range(axis)[0] + spread(axis) / 2 ? "a" : "b";
  }

  #beside(room, other) {
    const across = (room.width + other.width) / 2 - Math.abs(room.x - other.x);
    const down = (room.height + other.height) / 2 - Math.abs(room.y - other.y);
    return other !== room && Math.min(across, down) >= -GAP * this.size && Math.max(across, down) >= SHARED * this.size;
  }

  #join(room, other) {
    if (this.joinsNeighbours && !this.joined(room, other)) this.toggleJoin(room, other);
  }

  #snapped(centre, size, neighbours) {
    const lines = neighbours.flatMap(([at, other]) =>
      [other - size, size - other, other + size, -other - size].map((by) => at + by / 2),
    );
    const nearest = lines.reduce(
      (best, line) => (Math.abs(line - centre) < Math.abs(best - centre) ? line : best),
      Infinity,
    );
    return clamp(Math.abs(nearest - centre) <= SNAP * this.size ? nearest : centre, 0, MOST.place);
  }

  #freeId(letter) {
    let number = 1;
    while (this.room(`${letter}${number}`)) number += 1;
    return `${letter}${number}`;
  }
}

const unnumbered = (space) => space.kind !== "note" && !space.number;
