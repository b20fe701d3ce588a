import{va as r,xa as m}from"./chunk-GLPJQHZV.js";import{c as o}from"./chunk-PLJ23AJC.js";o();export{r as Visit,m as WatchPage};
