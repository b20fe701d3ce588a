import { tune } from "../../sound/notes";
import { sound } from "../../sound/synth";

const CALL = tune([5, 8, 10, 5, 8, 10, 13], 0.14, 0.6, 0.34);

/** The sound that calls an entrant. */
export const ring = () => sound(CALL);
