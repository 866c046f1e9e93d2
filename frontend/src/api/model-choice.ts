import { del, get, set } from "idb-keyval";
import type { ModelInput, ModelProvider } from "./generated";

const entry = "floatchat.model";

interface Sealed {
  /** Cannot be extracted: the browser uses it on the page's behalf, and never shows its bytes. */
  key: CryptoKey;
  iv: Uint8Array<ArrayBuffer>;
  ciphertext: ArrayBuffer;
}

export interface SavedModel {
  provider: ModelProvider;
  model?: string;
  sealed?: Sealed;
}

/** WebCrypto exists only on HTTPS and localhost. */
export const canSealKeys = () => isSecureContext;

// The provider is authenticated with the key, so an altered entry cannot send the key to another one.
const cipher = (iv: Sealed["iv"], provider: ModelProvider) => ({ name: "AES-GCM", iv, additionalData: new TextEncoder().encode(provider) });

async function seal(apiKey: string, provider: ModelProvider): Promise<Sealed> {
  const key = await crypto.subtle.generateKey({ name: "AES-GCM", length: 256 }, false, ["encrypt", "decrypt"]);
  const iv = crypto.getRandomValues(new Uint8Array(12));
  return { key, iv, ciphertext: await crypto.subtle.encrypt(cipher(iv, provider), key, new TextEncoder().encode(apiKey)) };
}

export async function saveModel(provider: ModelProvider, model: string | undefined, apiKey: string | undefined): Promise<void> {
  await set(entry, { provider, model, sealed: apiKey ? await seal(apiKey, provider) : undefined } satisfies SavedModel);
}

export const removeModel = () => del(entry);

/** A browser that allows no storage has saved nothing. */
export async function savedModel(): Promise<SavedModel | undefined> {
  try {
    return await get<SavedModel>(entry);
  } catch {
    return undefined;
  }
}

/** The user's choice as a request carries it, with the key in the clear. */
export async function modelInput(): Promise<ModelInput | undefined> {
  const saved = await savedModel();
  if (!saved) return undefined;
  const { provider, model, sealed } = saved;
  const apiKey = sealed && new TextDecoder().decode(await crypto.subtle.decrypt(cipher(sealed.iv, provider), sealed.key, sealed.ciphertext));
  return { provider, model, apiKey };
}
