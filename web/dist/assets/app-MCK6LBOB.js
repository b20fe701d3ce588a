import"./chunk-LS65QE77.js";
