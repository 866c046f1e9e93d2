export const starters = [
  "How warm was the Arabian Sea last month?",
  "How deep was the mixed layer in the Bay of Bengal last monsoon?",
  "Compare salinity in the Arabian Sea and the Bay of Bengal",
  "Map the temperature of the Indian Ocean",
].map((question) => ({ question }));
