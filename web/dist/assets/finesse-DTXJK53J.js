import{a as r,b as m,c as p,d as t}from"./chunk-GBTHFVOB.js";import"./chunk-KECPEN53.js";import{c as o}from"./chunk-22BM4RSO.js";o();export{t as finesseOf,r as footprint,p as judge,m as shortestWay};
