// The live map: joins the camera, the pointer and the drawing, and draws only when something moved.
import { find, h, render } from "../core/dom.js";
import { COLOURS } from "../core/palette.js";
import { Surface } from "../core/surface.js";
import { describe } from "../core/things.js";
import { Brush } from "./brush.js";
import { Camera } from "./camera.js";
import { drawFigures, MOST_FIGURES, radiusOf, sortByColour } from "./figures.js";
import { watchGestures } from "./gestures.js";
import { Ground, TERRAIN } from "./ground.js";
import { drawGroups } from "./groups.js";
import { drawMarkers } from "./markers.js";
import { drawKnowledge, drawSenses } from "./mind.js";
import { Specks } from "./specks.js";

/** @import {Model} from "../core/model.js" */
/** @import {Point} from "../core/shapes.js" */
/** @import {Thing} from "../core/things.js" */
/** @import {World} from "../core/world.js" */
/** @import {Crowd} from "./figures.js" */

const CLOSE_SCALE = 18;
const PICK_SLACK = 6;

export class MapView {
  camera = new Camera();
  /** @type {World | null} */
  #world = null;
  /** @type {Ground | null} */
  #ground = null;
  /** @type {Thing[]} */
  #shown = [];
  /** @type {Crowd} */
  #crowd = new Map();
  /** @type {Point | null} */
  #pointer = null;
  /** What those two were made from. @type {{all?: Thing[], legend: string}} */
  #sifted = { legend: "" };
  #specks = new Specks();
  #groundKey = "";
  #frame = 0;
  #drawnAt = 0;

  /** @param {Model} model @param {(place: Point) => unknown} spawnAt */
  constructor(model, spawnAt) {
    this.model = model;
    this.spawnAt = spawnAt;
    this.under = new Surface(find("ground", HTMLCanvasElement), () => this.#resize());
    this.over = new Surface(find("map", HTMLCanvasElement), () => this.#resize());
    model.view = () => {
      const { left, top, right, bottom } = this.camera.bounds(8);
      return { x: left, y: top, width: right - left, height: bottom - top };
    };
    model.addEventListener("change", () => this.#update());
    model.addEventListener("show", (event) =>
      this.#goTo(/** @type {CustomEvent} */ (event).detail),
    );
    watchGestures(this.over.canvas, {
      drag: (right, down) => {
        this.pan(-right, -down);
        this.camera.arrive();
      },
      zoom: (factor, pixel) => this.zoom(factor, pixel),
      click: (pixel) => this.#click(pixel),
      hover: (pixel) => {
        this.#pointer = pixel;
        this.#wake();
      },
    });
  }

  /** @param {number} right @param {number} down */
  pan(right, down) {
    this.#letGo();
    this.camera.pan(right, down);
  }

  /** @param {number} factor @param {Point} [pixel] */
  zoom(factor, pixel) {
    this.camera.zoom(factor, this.model.selection?.following ? undefined : pixel);
    this.#wake();
  }

  fit() {
    this.#letGo();
    this.camera.fit();
  }

  /** Selects the next creature, player or corpse that the legend shows. @param {1 | -1} step */
  cycle(step) {
    const things = this.#shown.filter(({ role }) => role !== "door" && role !== "prop").reverse();
    const at = things.findIndex((thing) => thing === this.model.selection?.thing);
    const next = things.at(at < 0 ? Math.min(step, 0) : (at + step) % things.length);
    if (next) this.model.show(next);
  }

  #letGo() {
    if (this.model.selection?.following) this.model.toggleFollowing();
    this.#wake();
  }

  /** @param {Point} place */
  #goTo(place) {
    this.#letGo();
    this.camera.glideTo(place, Math.max(this.camera.goal.scale, CLOSE_SCALE));
  }

  /** @param {Point} pixel */
  #click(pixel) {
    if (this.model.spawning) this.spawnAt(this.camera.placeAt(pixel));
    else this.model.select(this.#thingAt(pixel));
  }

  /** The nearest within reach; the living come before what they stand on. @param {Point} pixel */
  #thingAt(pixel) {
    if (!this.#world) return null;
    const { scale } = this.camera;
    const place = this.camera.placeAt(pixel);
    let [best, least] = [/** @type {Thing | null} */ (null), Infinity];
    for (const thing of this.#shown) {
      const pixels = Math.hypot(thing.x - place.x, thing.y - place.y) * scale;
      const score = pixels + (thing.role === "creature" || thing.role === "player" ? 0 : 3);
      if (score < least && pixels < radiusOf(this.#world, thing, scale) + PICK_SLACK)
        [best, least] = [thing, score];
    }
    return best;
  }

  #resize() {
    if (!this.over.width || !this.over.height) return;
    Object.assign(this.camera, { width: this.over.width, height: this.over.height });
    this.#groundKey = "";
    this.#draw();
  }

  #update() {
    const { world } = this.model;
    if (world !== this.#world) {
      const { width = 1, height = 1 } = world?.map ?? {};
      const same =
        world?.name === this.#world?.name &&
        width === this.camera.world.width &&
        height === this.camera.world.height;
      this.#world = world;
      this.#ground = world && new Ground(world.map);
      this.#groundKey = "";
      this.camera.world = { width, height };
      if (!same) {
        this.camera.fit();
        this.camera.arrive();
      }
    }
    this.#sift();
    this.#wake();
  }

  /** Most changes are of other things, and a large world is slow to go through. */
  #sift() {
    const { world, hidden, colourBy } = this.model;
    const legend = [colourBy, ...hidden].join();
    if (world?.things.all === this.#sifted.all && legend === this.#sifted.legend) return;
    this.#sifted = { all: world?.things.all, legend };
    this.#shown = this.model.shown();
    this.#crowd = world ? sortByColour(world, this.#shown, colourBy === "kind") : new Map();
  }

  #wake() {
    if (!this.#frame) this.#frame = requestAnimationFrame((now) => this.#advance(now));
  }

  /** @param {number} now */
  #advance(now) {
    this.#frame = 0;
    const slid = this.#world?.things.slide(
      this.camera.still.matches ? Infinity : performance.now(),
    );
    const { selection } = this.model;
    if (selection?.following && selection.place) this.camera.glideTo(selection.place);
    const glided = this.camera.advance(Math.min(now - this.#drawnAt, 50));
    this.#drawnAt = now;
    this.#draw();
    if ((slid || glided) && !this.camera.still.matches) this.#wake();
  }

  #draw() {
    const { camera, model } = this;
    const key = `${camera.x} ${camera.y} ${camera.scale}`;
    if (!this.#ground) this.under.begin();
    else if (key !== this.#groundKey) this.#ground.draw(this.under, camera);
    this.#groundKey = key;

    const brush = new Brush(this.over, camera);
    const world = this.#world;
    const hovered = this.#pointer && !model.spawning ? this.#thingAt(this.#pointer) : null;
    this.#describePointer(hovered);
    if (world) this.#drawWorld(brush, world, hovered);
  }

  /** @param {Brush} brush @param {World} world @param {Thing | null} hovered */
  #drawWorld(brush, world, hovered) {
    const { camera, model } = this;
    const { creature, thing } = model.selection?.gone ? {} : (model.selection ?? {});
    drawMarkers(brush, world.map, model.hidden);
    const near = this.#shown.filter((one) => brush.sees(one, 4 * camera.scale));
    const few = near.length <= MOST_FIGURES;
    if (few && !model.hidden.has("groups")) drawGroups(brush, this.#shown, creature?.group);
    if (creature) drawSenses(brush, world, creature, thing ?? creature);
    if (few) drawFigures(brush, world, this.#crowd);
    else this.#specks.draw(brush, this.#crowd);
    if (creature) drawKnowledge(brush, world, creature, thing ?? creature);
    if (hovered)
      brush.circle(hovered, radiusOf(world, hovered, camera.scale) + 5).stroke("#ffffff88", 1.5);
    if (thing) brush.circle(thing, radiusOf(world, thing, camera.scale) + 5).stroke("#ffffff", 2);
    if (model.spawning) this.#drawSpawnCell(brush);
    brush.finish();
  }

  /** Under the pointer, or for the keyboard in the middle. @param {Brush} brush */
  #drawSpawnCell(brush) {
    const { x, y } = this.#pointer ? this.camera.placeAt(this.#pointer) : this.camera;
    brush
      .box({ x: Math.floor(x) + 0.5, y: Math.floor(y) + 0.5 }, Math.max(brush.scale, 10))
      .fill(`${COLOURS.marker}44`)
      .stroke(COLOURS.marker, 2);
  }

  /** @param {Thing | null} hovered */
  #describePointer(hovered) {
    const pixel = this.#pointer;
    const { x, y } = pixel ? this.camera.placeAt(pixel) : this.camera;
    const symbol = /** @type {keyof typeof TERRAIN | undefined} */ (
      this.#world?.map.terrain[Math.floor(y)]?.[Math.floor(x)]
    );
    render(
      find("pointer", HTMLElement),
      symbol && `${Math.floor(x)}, ${Math.floor(y)} · ${TERRAIN[symbol].name}`,
    );
    this.over.canvas.style.cursor = this.model.spawning
      ? "crosshair"
      : hovered
        ? "pointer"
        : "grab";
    const tip = find("tip", HTMLElement);
    tip.hidden = !hovered;
    if (!hovered || !pixel) return;
    const [name, remark] = describe(hovered);
    render(tip, h("b", {}, name), " ", h("span", { class: "dim" }, remark));
    tip.style.left = `${Math.min(pixel.x + 14, this.camera.width - tip.offsetWidth - 4)}px`;
    tip.style.top = `${Math.min(pixel.y + 14, this.camera.height - tip.offsetHeight - 4)}px`;
  }
}
