driftwood:
  harvest_count: 2
  look: {colour: "#b59b74"}

tallow:
  look: {colour: "#efe6c0"}

firebrand:
  recipe: {needs: {driftwood: 1, tallow: 1}, at: beacon}
  look: {colour: "#ff8c1a"}
