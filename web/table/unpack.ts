// Opens the packed data of a link or a page. See referee/pages/packing.py.
import type { ReplayData, SeatData } from "./data";

const VERSION = 1;
const MOST_PACKED = 3_000_000;
const MOST_UNPACKED = 30_000_000;
const ASK = 'Reply "page" to your latest report, and open the page that comes attached.';

export class CannotShow extends Error {}
export const DAMAGED = `This link or file is damaged; a mail program may have cut it short. ${ASK}`;
const TOO_LARGE = `This link or file is far larger than any game's. ${ASK}`;

export async function unpack(packed: string): Promise<SeatData | ReplayData> {
  if (!packed) throw new CannotShow(`This page shows a game when you open it by the link in a report. ${ASK}`);
  if (packed.length > MOST_PACKED) throw new CannotShow(TOO_LARGE);
  const [version = "", body = ""] = packed.replace(/%20|%0[AD]|\s/gi, "").split(".");
  if (/^\d+$/.test(version) && Number(version) > VERSION) {
    throw new CannotShow(`This link is from a newer referee than this page. The host can renew the site. ${ASK}`);
  }
  try {
    const bytes = Uint8Array.from(atob(body.replaceAll("-", "+").replaceAll("_", "/")), (each) => each.charCodeAt(0));
    return JSON.parse(await inflate(bytes)) as SeatData | ReplayData;
  } catch (error) {
    throw error instanceof CannotShow ? error : new CannotShow(DAMAGED);
  }
}

async function inflate(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  const source = new ReadableStream<BufferSource>({
    start(controller) {
      controller.enqueue(bytes);
      controller.close();
    },
  });
  const reader = source.pipeThrough(new DecompressionStream("deflate")).pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    text += part.value;
    if (text.length > MOST_UNPACKED) throw new CannotShow(TOO_LARGE);
  }
  return text;
}
