import{Ka as r,Ma as m}from"./chunk-7KVULCCK.js";import{c as o}from"./chunk-CTAQY7UN.js";o();export{r as Visit,m as WatchPage};
