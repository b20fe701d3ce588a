import{a as r,b as m,c as p,d as t}from"./chunk-TP4OEUGN.js";import"./chunk-MAGBT4GL.js";import{c as o}from"./chunk-MEXRR7PI.js";o();export{t as finesseOf,r as footprint,p as judge,m as shortestWay};
