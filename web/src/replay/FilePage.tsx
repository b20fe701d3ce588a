import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { rich, say } from "../lang/say";
import { Page } from "../screens/Page";
import { follow } from "../screens/router";
import { Icon, IconButton } from "../ui/Icon";
import { Mosaic } from "../ui/Mosaic";
import { useAnswer } from "../ui/useAnswer";
import { Recording } from "./recording";
import { readScript } from "./script";
import { Viewer } from "./Viewer";

const ART = "A... AA.. AAA. AAAa AAA. AA.. A...";

/** Takes a file that is dropped anywhere on the page. */
function useDrop(onFile: (file: File) => void) {
  useLayoutEffect(() => {
    const mounted = new AbortController();
    const onDrop = (event: DragEvent) => {
      event.preventDefault();
      const file = event.dataTransfer?.files[0];
      if (file) onFile(file);
    };
    addEventListener("dragover", (event) => event.preventDefault(), mounted);
    addEventListener("drop", onDrop, mounted);
    return () => mounted.abort();
  }, []);
}

/** Opens a replay from a file. */
export function FilePage() {
  const picker = useRef<HTMLInputElement>(null);
  const [file, setFile] = useState<File>();
  const { value: recording, error } = useAnswer(
    async () => file && Recording.of(await readScript(file)),
    [file],
  );
  useDrop(setFile);

  if (recording) {
    const close = (
      <IconButton icon="folder" label={say("replay.openAnother")} onClick={() => setFile(undefined)} />
    );
    return <Viewer recording={recording} tools={() => close} />;
  }
  return (
    <Page title={say("common.openAReplay")}>
      <h1>{say("common.openAReplay")}</h1>
      <div class="vacancy">
        <Mosaic cells={ART} />
        <h2 aria-live="polite">
          {file && !error ? say("replay.opening") : say("replay.dropReplayFileHere")}
        </h2>
        <button type="button" class="primary" onClick={() => picker.current?.click()}>
          <Icon name="folder" />
          {say("replay.chooseAFile")}
        </button>
        <input
          ref={picker}
          type="file"
          hidden
          onChange={({ currentTarget: input }) => {
            setFile(input.files?.[0]);
            input.value = ""; // so that the same file can be picked again
          }}
        />
        {error && (
          <p class="error" role="alert">
            <bdi>{file?.name}</bdi>: {error.message}
          </p>
        )}
      </div>
      <p class="hint">
        {rich("replay.aboutFiles", {
          link: (text) => (
            <a href="me" onClick={follow}>
              {text}
            </a>
          ),
        })}
      </p>
    </Page>
  );
}
