import"./chunk-PLJ23AJC.js";
