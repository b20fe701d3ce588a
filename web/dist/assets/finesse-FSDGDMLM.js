import{a as r,b as m,c as p,d as t}from"./chunk-LS7WXSGE.js";import"./chunk-J2U5EVSW.js";import{c as o}from"./chunk-2NZR2TJX.js";o();export{t as finesseOf,r as footprint,p as judge,m as shortestWay};
