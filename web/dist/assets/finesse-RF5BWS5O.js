import{a as r,b as m,c as p,d as t}from"./chunk-2HTRT53F.js";import"./chunk-7KVULCCK.js";import{c as o}from"./chunk-CTAQY7UN.js";o();export{t as finesseOf,r as footprint,p as judge,m as shortestWay};
