export const axis = (label, unit = "", more = {}) => ({ label, unit, scale: "LINEAR", reversed: false, categories: [], ...more });

export const series = (more) => ({ name: "", mark: "LINE", x: [], y: [], low: [], high: [], colour: [], counts: [], labels: [], ...more });

export const chart = (more) => ({
  kind: "PROFILE",
  title: "Mean profile",
  caption: "Arabian Sea, March 2024",
  x: axis("Temperature", "°C"),
  y: axis("Depth", "m", { reversed: true }),
  colour: null,
  series: [],
  ...more,
});

export const answer = (more) => ({
  __typename: "Answer",
  status: "ANSWERED",
  text: "It was warm.",
  simulated: false,
  headline: null,
  reading: null,
  warnings: [],
  charts: [],
  table: null,
  evidence: null,
  assumptions: [],
  definitions: [],
  citations: [],
  interpretations: [],
  suggestions: [],
  ...more,
});
