import{a as r,b as m,c as p,d as t}from"./chunk-GKFT6DHI.js";import"./chunk-HSP4NINC.js";import{c as o}from"./chunk-Q37XGIYL.js";o();export{t as finesseOf,r as footprint,p as judge,m as shortestWay};
