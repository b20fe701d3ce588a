import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import Provider from "oidc-provider";

const CLIENT = { client_id: "rowfall", client_secret: "the-tests-own-client-secret" };

/** A real OpenID Connect provider on loopback, at which anybody is who they say they are. */
export class IdentityProvider {
  readonly #http = createServer();
  url = "";

  async listen() {
    await once(this.#http.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${this.#http.address().port}`;
  }

  /** What a server needs to use it. */
  flags = () => [
    `--oidc-issuer=${this.url}`,
    `--oidc-client-id=${CLIENT.client_id}`,
    `--oidc-client-secret=${CLIENT.client_secret}`,
  ];

  /** Starts answering, for the server at an address. */
  serve(site: string) {
    const provider = new Provider(this.url, {
      clients: [{ ...CLIENT, redirect_uris: [`${site}/join`] }],
      jwks: {
        keys: [generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({ format: "jwk" })],
      },
      cookies: { keys: ["the-tests-own-cookie-key"] },
      claims: { profile: ["preferred_username"] },
      features: { devInteractions: { enabled: false } }, // their pages fetch a font from elsewhere
      pkce: { required: () => true },
      ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
      findAccount: (_, id) => ({ accountId: id, claims: () => ({ sub: id, preferred_username: id }) }),
    });
    const protocol = provider.callback();
    this.#http.on("request", async (request, response) => {
      if (!request.url.startsWith("/interaction/")) return protocol(request, response);
      if (request.method === "GET") {
        response.setHeader("Content-Type", "text/html");
        return response.end(
          `<form method="post"><input name="who" aria-label="Account"><button>Allow</button><button name="deny">Deny</button></form>`,
        );
      }
      const form = new URLSearchParams(await text(request));
      if (form.has("deny"))
        return provider.interactionFinished(request, response, { error: "access_denied" });
      const grant = new provider.Grant({ accountId: form.get("who"), clientId: CLIENT.client_id });
      grant.addOIDCScope("openid profile");
      const result = { login: { accountId: form.get("who") }, consent: { grantId: await grant.save() } };
      await provider.interactionFinished(request, response, result);
    });
  }

  close() {
    this.#http.close();
    this.#http.closeAllConnections();
  }
}
