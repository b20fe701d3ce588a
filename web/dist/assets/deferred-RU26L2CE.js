import{Ka as r,Ma as m}from"./chunk-M246N3LF.js";import{c as o}from"./chunk-M4P2KZAG.js";o();export{r as Visit,m as WatchPage};
