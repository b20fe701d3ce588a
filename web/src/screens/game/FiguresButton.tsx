import { say } from "../../lang/say";
import { Icon } from "../../ui/Icon";
import { setShowsFigures, showsFigures } from "./figures";

export function FiguresButton() {
  const shown = showsFigures();
  return (
    <button type="button" class="quiet" onClick={() => setShowsFigures(!shown)}>
      <Icon name="table" />
      {shown ? say("game.hideFigures") : say("game.showFigures")}
    </button>
  );
}
