import"./chunk-CTAQY7UN.js";
