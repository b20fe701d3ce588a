import"./chunk-MEXRR7PI.js";
