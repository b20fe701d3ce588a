import"./chunk-Q37XGIYL.js";
