import type { ErrorCode, ServerError } from "./wire";

/** The server's refusal, or a trouble that the client found. The code is for programs, and the message for people. */
export interface Failure {
  code: ErrorCode | "unreachable" | "offline" | "closed" | "left";
  /** The server's finer key. */
  reason?: string;
  message: string;
}

/** What is shown of an error of the server's. */
const errorText = ({ message }: ServerError): string => message;

/** Every error of the server's comes through here, by HTTP or by a socket. */
export const failureOf = (error: ServerError): Failure => ({
  code: error.code,
  reason: error.reason,
  message: errorText(error),
});
