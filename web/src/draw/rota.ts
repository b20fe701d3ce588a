/** A crowd's boards all change on one tick, which is too many for one frame. */
export const REPAINTS_A_FRAME = 10;

/** Spreads the repainting of a row of boards over frames. They take turns, so that none starves. */
export class Rota {
  private next = 0;
  private begun = false;

  constructor(private readonly places: number) {}

  /** Gives a frame's turns. `refresh` says whether it had to repaint. The first frame leaves no place blank. */
  run(refresh: (place: number) => boolean) {
    let allowance = this.begun ? REPAINTS_A_FRAME : Infinity;
    this.begun = true;
    for (let turn = 0; turn < this.places && allowance > 0; turn++) {
      if (refresh(this.next)) allowance--;
      this.next = (this.next + 1) % this.places;
    }
  }
}
