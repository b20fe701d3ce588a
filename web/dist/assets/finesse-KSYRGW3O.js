import{a as r,b as m,c as p,d as t}from"./chunk-247FCDUT.js";import"./chunk-ODG7NI3A.js";import{c as o}from"./chunk-LS65QE77.js";o();export{t as finesseOf,r as footprint,p as judge,m as shortestWay};
