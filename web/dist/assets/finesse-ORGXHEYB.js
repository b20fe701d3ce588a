import{a as o,b as r,c as m,d as p}from"./chunk-IGSUCDQT.js";import"./chunk-3KRJ2WSP.js";export{p as finesseOf,o as footprint,m as judge,r as shortestWay};
