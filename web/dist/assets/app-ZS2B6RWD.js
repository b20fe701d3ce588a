import"./chunk-3KRJ2WSP.js";
