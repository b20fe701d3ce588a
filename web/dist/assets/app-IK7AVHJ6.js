import"./chunk-BRLW2GGM.js";
