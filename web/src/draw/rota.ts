/** A crowd's boards all change on one tick, which is too many for one frame. */
export const REPAINTS_A_FRAME = 10;

/** Spreads the repainting of a row of boards over frames. They take turns, so that none starves. */
export class Rota<Place> {
  private next = 0;
  private begun = false;

  constructor(private readonly places: readonly Place[]) {}

  /** Gives a frame's turns. `refresh` says whether it had to repaint. The first frame leaves no place blank. */
  run(refresh: (place: Place) => boolean) {
    const { places, next } = this;
    let allowance = this.begun ? REPAINTS_A_FRAME : Infinity;
    this.begun = true;
    for (const place of [...places.slice(next), ...places.slice(0, next)]) {
      if (allowance === 0) return;
      if (refresh(place)) allowance--;
      this.next = (this.next + 1) % places.length;
    }
  }
}
