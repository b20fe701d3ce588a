/** When an event happened. iOS gives key events a timestamp of 0 (WebKit bug 296331). */
export const timeOf = (event: Event) => event.timeStamp || performance.now();
