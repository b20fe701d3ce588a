import{a as r,b as m,c as p,d as t}from"./chunk-QISEYEZV.js";import"./chunk-CWJCZU35.js";import{c as o}from"./chunk-KWWILB2E.js";o();export{t as finesseOf,r as footprint,p as judge,m as shortestWay};
