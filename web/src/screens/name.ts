import { remembered } from "./remembered";

const ADJECTIVES = "Brisk Calm Clever Daring Eager Keen Lucky Merry Nimble Quick Steady Sunny";
const ANIMALS = "Badger Crane Falcon Fox Gecko Heron Koala Lynx Marten Otter Panda Wren";

function pick(list: string) {
  const words = list.split(" ");
  return words[Math.floor(Math.random() * words.length)];
}

export const randomName = () => `${pick(ADJECTIVES)} ${pick(ANIMALS)}`;

/** The name in the home page's field. It may be blank while it is being edited. */
export const playerName = remembered("name", randomName());
