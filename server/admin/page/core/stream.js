// Reads server-sent events with fetch, since EventSource cannot send a token.

/**
 * Yields the data of each event, until the stream ends or breaks.
 * @param {Response} response
 * @returns {AsyncGenerator<{type: string, data: string}>}
 */
export async function* eventsOf(response) {
  if (!response.body) return;
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (;;) {
    const { value } = await reader.read().catch(() => ({ value: undefined }));
    if (value === undefined) return;
    const blocks = (unread + value).split("\n\n");
    unread = blocks.pop() ?? "";
    for (const block of blocks) {
      const lines = block.split("\n");
      const data = field(lines, "data");
      if (data) yield { type: field(lines, "event"), data };
    }
  }
}

/** @param {string[]} lines @param {string} name */
function field(lines, name) {
  const own = lines.filter((line) => line.startsWith(`${name}:`));
  return own.map((line) => line.slice(name.length + 1).trimStart()).join("\n");
}
