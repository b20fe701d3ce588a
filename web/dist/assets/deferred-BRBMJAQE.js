import{Ka as r,Ma as m}from"./chunk-ODG7NI3A.js";import{c as o}from"./chunk-LS65QE77.js";o();export{r as Visit,m as WatchPage};
