import"./chunk-UWP64FVI.js";
