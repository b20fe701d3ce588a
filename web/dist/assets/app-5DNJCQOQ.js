import"./chunk-KWWILB2E.js";
