import{a as r,b as m,c as p,d as t}from"./chunk-J4ZU7E57.js";import"./chunk-GLPJQHZV.js";import{c as o}from"./chunk-PLJ23AJC.js";o();export{t as finesseOf,r as footprint,p as judge,m as shortestWay};
