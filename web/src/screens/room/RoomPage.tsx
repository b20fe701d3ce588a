import { useState } from "preact/hooks";
import { firstStep } from "./arrival";
import { Door } from "./Door";
import { SecondTab } from "./SecondTab";
import { Visit } from "./standIns";

/** The page of a room's link: any questions at the door, and then the room. */
export function RoomPage({ code }: { code: string }) {
  const [step, setStep] = useState(() => firstStep(code));

  if (step.kind === "choose") return <SecondTab code={code} onStep={setStep} />;
  if (step.kind === "ask") return <Door code={code} step={step} onStep={setStep} />;
  return <Visit key={step} code={code} step={step} onStep={setStep} />;
}
