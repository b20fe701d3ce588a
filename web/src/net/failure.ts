import type { ErrorCode } from "./wire";

/** The server's refusal, or a trouble that the client found. The code is for programs, and the message for people. */
export interface Failure {
  code: ErrorCode | "unreachable" | "offline" | "closed" | "left";
  message: string;
}

/** What is shown of an error of the server's. All come through here, by HTTP or by a socket. */
export const errorText = ({ message }: { code: ErrorCode; message: string }): string => message;
