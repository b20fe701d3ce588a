/** The picture that each solo mode is known by, as the cells of a mosaic. */
export const MODE_ART = {
  marathon: "....L ...LL ..LLL .LLLL LLLLL",
  dig: "..I.. ..I.. GG.GG GGGG. G.GGG",
  sprint: "I.I.. .I.I. ..I.I .I.I. I.I..",
  ultra: "TTTTT .TTT. ..T.. .ttt. ttttt",
  classic: ".Z.Z. ZZZZZ ZZZZZ .ZZZ. ..Z..",
};
