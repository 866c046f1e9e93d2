// Eleven even samples of each cmocean scale (Thyng et al. 2016, MIT licence), from low values to high.
const scales: Record<string, string> = {
  algae: "d7f9d0 b6e2ab 96cd8a 72bb6c 44a855 129450 097d4b 156741 1a5034 183a25 122414",
  amp: "f1edec e5cec8 dcb1a3 d3957f ca775b c0583b b33826 9e1a26 7f0e29 5c0e21 3c0912",
  balance: "181c43 293f9a 1670bc 599cbb aac2cb f1eceb dcb2a4 ca795d b33826 7e0e29 3c0912",
  deep: "fdfecc c8eab1 92d8a4 66c2a4 52a8a3 488e9e 407598 3e5b93 41407b 382d51 281a2c",
  dense: "e6f1f1 badbe5 96c5e2 7bade4 7390e3 7871d5 7954bb 743b99 682471 531546 360e24",
  haline: "2a186c 2829a3 0d4e96 18668c 2d7c89 3c9387 4aaa81 63c072 94d35d d0e06d fdef9a",
  matter: "feedb0 fac98e f5a773 ee855e e26253 ce4356 b32e5f 952063 721a60 4f1652 2f0f3e",
  solar: "331418 541e22 732724 8f341f a54a17 b66413 c47f15 cf9b1d d8ba2a dedb3a e1fd4b",
  speed: "fffdcd edde96 d8c55f b8b22f 8ea20b 5f920c 32801f 0f6c2b 10542c 193b23 172313",
  tempo: "fff6f4 dbdecf b6cbaf 8db997 5da786 2a937f 117d79 18656f 1c4d61 1a3651 151d44",
  thermal: "042333 10326c 40349f 674396 8b538d b15f82 d66c6c f2814e fca63c f7d045 e8fa5b",
  turbid: "e9f6ab dbd886 cfbc66 c4a14d b58740 a1703b 8a5e3a 714e37 563e30 3b2f27 221f1b",
};

/** Returns a cmocean scale as Plotly's stops. An unknown name gets Viridis, which is also perceptually uniform. */
export function colourScale(name: string): [number, string][] | "Viridis" {
  const samples = scales[name]?.split(" ");
  return samples?.map((hex, index) => [index / (samples.length - 1), `#${hex}`]) ?? "Viridis";
}
