import{a as o,b as r,c as m,d as p}from"./chunk-SPXJ6HOL.js";import"./chunk-VY43FQUA.js";export{p as finesseOf,o as footprint,m as judge,r as shortestWay};
