// The inspector: joins the model to the map and the panels.
import { Model } from "./core/model.js";
import { MapView } from "./map/view.js";
import { Acts } from "./panels/acts.js";
import { renderHeader, renderWorldBar, renderZoom } from "./panels/bars.js";
import { renderDetails } from "./panels/details.js";
import { Feed } from "./panels/feed.js";
import { FleetPanel } from "./panels/fleet.js";
import { watchKeys } from "./panels/keys.js";
import { renderLegend } from "./panels/legend.js";
import { watchHistory } from "./panels/plots.js";
import { watchSearch } from "./panels/search.js";
import { askForToken, renderStatus } from "./panels/status.js";

const model = new Model();
const acts = new Acts(model);
export const view = new MapView(model, (place) => acts.spawnAt(place));
const showKeys = watchKeys(model, view, acts);
const fleet = new FleetPanel(model);
let frame = 0;
let wasLocked = false;

function renderAll() {
  frame = 0;
  const locked = model.link === "locked";
  if (locked && !wasLocked) askForToken(model);
  wasLocked = locked;
  renderStatus(model);
  renderHeader(model, acts, showKeys);
  renderWorldBar(model, acts);
  fleet.render();
  renderLegend(model);
  renderDetails(model, acts);
}

model.addEventListener("change", () => (frame ||= requestAnimationFrame(renderAll)));
new Feed(model);
renderZoom(view);
renderAll();
watchSearch(model);
watchHistory(model);
model.refresh();
