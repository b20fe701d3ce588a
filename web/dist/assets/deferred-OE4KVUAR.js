import{Ja as r,La as m}from"./chunk-MAGBT4GL.js";import{c as o}from"./chunk-MEXRR7PI.js";o();export{r as Visit,m as WatchPage};
