import{a as o,b as r,c as m,d as p}from"./chunk-434AQ455.js";import"./chunk-BRLW2GGM.js";export{p as finesseOf,o as footprint,m as judge,r as shortestWay};
