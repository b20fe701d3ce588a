import"./chunk-VY43FQUA.js";
