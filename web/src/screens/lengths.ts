// The server cleans a name or a title, and refuses one that is longer than this.
export const MAX_NAME_LENGTH = 24;
export const MAX_TITLE_LENGTH = 60;
