import"./chunk-22BM4RSO.js";
