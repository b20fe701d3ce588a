import{ua as r,wa as m}from"./chunk-CWJCZU35.js";import{c as o}from"./chunk-KWWILB2E.js";o();export{r as Visit,m as WatchPage};
