import{Ja as r,La as m}from"./chunk-KECPEN53.js";import{c as o}from"./chunk-22BM4RSO.js";o();export{r as Visit,m as WatchPage};
