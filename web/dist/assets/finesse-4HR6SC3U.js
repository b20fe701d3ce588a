import{a as r,b as m,c as p,d as t}from"./chunk-AUGK7RZT.js";import"./chunk-M246N3LF.js";import{c as o}from"./chunk-M4P2KZAG.js";o();export{t as finesseOf,r as footprint,p as judge,m as shortestWay};
