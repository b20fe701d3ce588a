import"./chunk-2NZR2TJX.js";
