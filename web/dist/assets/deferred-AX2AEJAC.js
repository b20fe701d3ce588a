import{va as r,xa as m}from"./chunk-HSP4NINC.js";import{c as o}from"./chunk-Q37XGIYL.js";o();export{r as Visit,m as WatchPage};
