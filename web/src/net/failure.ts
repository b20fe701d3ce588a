import type { ErrorCode } from "./wire";

/** The server's refusal, or a trouble that the client found. The code is for programs, and the message for people. */
export interface Failure {
  code: ErrorCode | "unreachable" | "offline" | "closed" | "left";
  message: string;
}
