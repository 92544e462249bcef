// The shapes of the API's answers, as far as the page reads them. docs/api.md explains each.

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {[x: number, y: number]} Pair
 * @typedef {Point & {width: number, height: number}} Box
 * @typedef {Record<string, number>} Counts
 * @typedef {"calm" | "suspicious" | "hostile"} Mood
 * @typedef {Point & {id?: number | null, kind?: string | null, name?: string | null}} Reference
 */

/**
 * @typedef {{version: string, address: string, uptime_seconds: number, tick_rate: number,
 *   entry: string, id: string, name: string, processes: number}} ServerInfo
 * @typedef {"serving" | "moving" | "waiting" | "no_room" | "refused"} Placement
 * @typedef {{id: string, name: string, address: string | null}} Holder
 * @typedef {{name: string, placement: Placement, paused: boolean, players: number,
 *   saving: boolean}} WorldLine
 * @typedef {WorldLine & {state: "loading" | "standby" | "serving", holder: Holder | null,
 *   content: number | null, creatures: number | null, corpses: number | null,
 *   ticks_per_second: number | null, tick_ms: {mean: number, max: number} | null}} WorldInfo
 * @typedef {Holder & {version: string, max_worlds: number | null, worlds: string[],
 *   players: number, uptime_seconds: number, draining: boolean}} Process
 * @typedef {{self: string, fresh: boolean, processes: Process[], worlds: WorldLine[],
 *   unheld: string[]}} Fleet
 * @typedef {{content: number, width: number, height: number, terrain: string[],
 *   zones: (Box & {name: string})[], routes: {name: string, points: Pair[]}[],
 *   spawners: (Box & {kind: string})[], points: (Point & {type: string, name: string})[]}} WorldMap
 * @typedef {{name: string, role: string, health: number, radius: number, states: string[],
 *   look: {colour?: unknown} | null}} Kind
 * @typedef {{content: number, kinds: Kind[]}} Catalogue
 * @typedef {{flags: Counts, objective: string | null, rules_state: string | null}} Flags
 */

/**
 * @typedef {Point & {id: number, kind: string, facing: number, health: number,
 *   state: string | null, mood: Mood, group: number, target: number | null, frozen: boolean,
 *   asleep: boolean, disguise: string | null}} CreatureLine
 * @typedef {Point & {id: number, name: string, facing: number, health: number, state: string,
 *   online: boolean}} PlayerLine
 * @typedef {Point & {id: number, record: number, kind: string, container: boolean}} CorpseLine
 * @typedef {Point & {id: number, state: string, locked: boolean}} DoorLine
 * @typedef {Point & {id: number, kind: string}} PropLine
 * @typedef {{content: number, tick: number, hour: number | null, truncated: boolean,
 *   creatures: CreatureLine[], players: PlayerLine[], corpses: CorpseLine[], doors: DoorLine[],
 *   props: PropLine[], census: {kind: string, state: string | null, count: number}[]}} Entities
 */

/**
 * @typedef {Reference & {seconds_ago: number, seen?: boolean, lost?: boolean}} Contact
 * @typedef {{name: string} & ({type: "entity" | "place" | "claim", value: Reference | null}
 *   | {type: "counter" | "marks", value: number} | {type: "stamp", value: number | null}
 *   | {type: "contacts", value: Contact[]})} Slot
 * @typedef {{tick: number, seconds_ago: number, from: string | null, to: string,
 *   why: string[]}} Transition
 * @typedef {CreatureLine & {
 *   content: number, max_health: number, items: Counts,
 *   morale: {value: number, start: number, low_under: number} | null,
 *   senses: {active: boolean, sight_cells: number, sight_degrees: number, hearing_cells: number,
 *     contacts: Contact[]},
 *   path: {phase: string, gait: string | null, goal: Pair | null, points: Pair[]},
 *   route: Pair[], memory: Slot[], world_memory: Slot[],
 *   squad: {alive: number, start_size: number, memory: Slot[],
 *     members: (Reference & {state: string | null})[]},
 *   brain: {name: string, states: {name: string, seconds: number}[], work: string | null,
 *     interrupt: number | null, running: number[]},
 *   transitions: Transition[]}} Creature
 */

/**
 * @typedef {{id: number, type: string, text: string, label: string | null,
 *   children: TreeNode[]}} TreeNode
 * @typedef {{name: string | null, from: string[] | null, when: string[], then: string[],
 *   why: string[], to: string | null, work?: TreeNode | null}} Rule
 * @typedef {{name: string, parent: string | null, mood: Mood | null, enter: string[],
 *   exit: string[], work: TreeNode | null, reactions: Rule[], transitions: Rule[]}} State
 * @typedef {{name: string, settings: Counts, states: State[], tree: TreeNode | null, any: Rule[],
 *   reactions: Rule[], interrupts: Rule[], group_rules: Rule[]}} Brain
 */

/**
 * @typedef {{name: string, id: number | null, online: boolean, guest: boolean, dead: boolean,
 *   x: number | null, y: number | null, health: number}} Character
 * @typedef {Character & {max_health: number, stamina: number, hunger: number | null,
 *   items: Counts, lent: Counts, flags: Counts}} Player
 * @typedef {Point & {id: number, kind: string, items: Counts}} Corpse
 * @typedef {{name?: string | null, address?: string | null, reason: string | null,
 *   until_ms: number | null}} Ban
 * @typedef {{file: string | null, line: number | null, message: string}} Problem
 * @typedef {{time: number, late_ticks: number, phase_ms: Counts, players: number,
 *   bytes_in_per_second: number, bytes_out_per_second: number,
 *   worlds: Record<string, {players: number}>}} Sample
 * @typedef {{type: string, world?: string, time_ms?: number, player?: string | null,
 *   entity?: number | null, x?: number, y?: number, kind?: string, reason?: string, text?: string,
 *   by?: {kind: string | null, player: string | null} | null, item?: string, count?: number,
 *   flag?: string, value?: number}} GameEvent
 */

export {};
