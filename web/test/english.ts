// Unit tests speak English. They run unbuilt, so their keys are still names.
import { speak } from "../src/lang/say";
import { readCatalogue } from "../words/catalogue.mjs";

const english = [...readCatalogue().get("en")].map(([key, { compiled }]) => [key, compiled]);
speak("en", Object.fromEntries(english));
