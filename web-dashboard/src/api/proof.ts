/** Whether the hub that gave this witness is what answers at the page's address now. */
export async function isHubBack(witness: string): Promise<boolean> {
  // TLS has shown it already. And a page that is not secure gets no cryptography from its browser.
  if (location.protocol === "https:" || !isSecureContext) return true;
  const cut = witness.lastIndexOf(".");
  const challenge = crypto.getRandomValues(new BigUint64Array(2)).join("-");
  const headers = { "x-uihub-challenge": challenge, "x-uihub-unsigned": witness.slice(0, cut) };
  const answer = await fetch("link/proof", { method: "HEAD", headers }).catch(() => undefined);

  const bytes = (text: string): Uint8Array<ArrayBuffer> => new TextEncoder().encode(text);
  const hmac = { name: "HMAC", hash: "SHA-256" };
  const key = await crypto.subtle.importKey("raw", bytes(witness.slice(cut + 1)), hmac, false, ["sign"]);
  const proof = new Uint8Array(await crypto.subtle.sign(hmac, key, bytes(challenge)));
  return answer?.headers.get("x-uihub-proof") === btoa(String.fromCharCode(...proof));
}
