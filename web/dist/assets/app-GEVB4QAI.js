import"./chunk-M4P2KZAG.js";
