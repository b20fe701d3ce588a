import{Ka as r,Ma as m}from"./chunk-J2U5EVSW.js";import{c as o}from"./chunk-2NZR2TJX.js";o();export{r as Visit,m as WatchPage};
