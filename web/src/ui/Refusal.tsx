/** What a form shows when the server has refused it. */
export function Refusal({ text }: { text?: string }) {
  return text ? (
    <p class="error" role="alert">
      {text}
    </p>
  ) : null;
}
