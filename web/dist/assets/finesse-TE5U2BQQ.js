import{a as o,b as r,c as m,d as p}from"./chunk-MPRBZGIH.js";import"./chunk-WIWB5KF3.js";export{p as finesseOf,o as footprint,m as judge,r as shortestWay};
