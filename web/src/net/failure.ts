import { dateOf } from "../lang/intl";
import { say, sayIfAny, tongue } from "../lang/say";
import type { ErrorCode, ServerError } from "./wire";

/** The server's refusal, or a trouble that the client found. The code is for programs, and the message for people. */
export interface Failure {
  code: ErrorCode | "unreachable" | "offline" | "closed" | "left";
  /** The server's finer key. */
  reason?: string;
  /** The API's name for the field at fault, and the words for a form to show beside it. */
  at?: { field: string; fault: string };
  message: string;
}

/** The catalogue lacks the reasons that only a program meets, and those of a server newer than this tab. */
function errorText({ code, message, reason = code, params = {} }: ServerError): string {
  const values = params.until ? { ...params, until: dateOf(`${params.until}`) } : params;
  const worded = sayIfAny(`errors.reason.${reason}`, values);
  return worded ?? (tongue().tag === "en" ? message : say("errors.other", { reason }));
}

/** Every error of the server's comes through here, by HTTP or by a socket. */
export function failureOf(error: ServerError): Failure {
  const field = error.params?.field?.toString();
  const fault = errorText(error);
  // A link or a file holds many settings, by the API's names.
  const message = field && error.code === "bad_settings" ? `${field}: ${fault}` : fault;
  return { code: error.code, reason: error.reason, message, ...(field && { at: { field, fault } }) };
}
