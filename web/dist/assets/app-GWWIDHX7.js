import"./chunk-WIWB5KF3.js";
