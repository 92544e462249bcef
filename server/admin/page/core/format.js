// Numbers, times and names as people read them.

const grouped = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const threeDigits = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

/** @param {number} value */
export const whole = (value) => grouped.format(value);

/** @param {number} value */
export const brief = (value) => (Math.abs(value) >= 100 ? whole(value) : threeDigits.format(value));

/** @param {{x: number, y: number}} point */
export const place = ({ x, y }) => `${x.toFixed(1)}, ${y.toFixed(1)}`;

/** @param {string} name */
export const spaced = (name) => name.replaceAll("_", " ");

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds < 10) return `${Math.max(0, seconds).toFixed(1)} s`;
  if (seconds < 120) return `${Math.round(seconds)} s`;
  if (seconds < 7200) return `${Math.round(seconds / 60)} min`;
  if (seconds < 172800) return `${Math.round(seconds / 3600)} h`;
  return `${whole(seconds / 86400)} days`;
}

/** @param {number} count */
export function bytes(count) {
  if (count < 1e3) return `${whole(count)} B`;
  return count < 1e6 ? `${brief(count / 1e3)} kB` : `${brief(count / 1e6)} MB`;
}

/** @param {number} hour From 0 to 24. */
export function timeOfDay(hour) {
  return [hour % 24, (hour * 60) % 60].map((n) => `${Math.floor(n)}`.padStart(2, "0")).join(":");
}

/** @param {Date} date */
export const wallTime = (date) => date.toTimeString().slice(0, 8);
