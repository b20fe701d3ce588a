import { say } from "../../lang/say";
import type { Stream } from "../../net/wire";
import { Icon } from "../../ui/Icon";
import type { Organising } from "../here";

/** Puts a match on the stream or takes it off, and swaps its sides there. */
export function StreamButtons({ t, organiser, match }: Organising & { match: string }) {
  const featured = t.stream.match === match;
  const show = (stream: Required<Stream>) => organiser.attempt("/stream", stream);
  return (
    <div class="row member-tools">
      <button type="button" onClick={() => show({ match: featured ? "" : match, swapped: false })}>
        <Icon name="film" />
        {featured ? say("organiser.takeOffStream") : say("organiser.featureOnStream")}
      </button>
      {featured && (
        <button
          type="button"
          aria-pressed={!!t.stream.swapped}
          onClick={() => show({ match, swapped: !t.stream.swapped })}
        >
          {say("organiser.swapSides")}
        </button>
      )}
    </div>
  );
}
