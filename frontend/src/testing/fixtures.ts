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
  passages: [],
  code: null,
  interpretations: [],
  suggestions: [],
  covered: null,
  intent: null,
  downloads: [],
  refinements: [],
  plan: null,
  reproduction: null,
  fetchable: null,
  ...more,
});

export const intent = (more) => ({
  subject: "MEASUREMENTS",
  ...Object.fromEntries(["variables", "otherStatistics", "places", "periods", "months", "depths", "floats", "sensors", "institutions", "platformTypes", "conditions", "dataModes", "flags", "groupBy"].map((list) => [list, []])),
  ...Object.fromEntries(["statistic", "cycles", "direction", "exclude", "quality", "order", "limit", "report", "chart", "silentDuring", "similar", "method", "chartStyle"].map((part) => [part, null])),
  ...more,
});
