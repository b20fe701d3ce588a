import{a as o,b as r,c as m,d as p}from"./chunk-XN6HQOTG.js";import"./chunk-UWP64FVI.js";export{p as finesseOf,o as footprint,m as judge,r as shortestWay};
