// Just enough of ENet and MessagePack to join a server on loopback and say one line.
import assert from "node:assert/strict";
import { createSocket } from "node:dgram";
import { once } from "node:events";

const [ACKNOWLEDGE, CONNECT, SEND_RELIABLE, RELIABLY] = [1, 2, 6, 0x80];
const [HAS_TIME, NO_PEER, NO_CHANNEL] = [0x8000, 0x0fff, 0xff];

const short = (number) => [number >> 8, number & 0xff];
const text = (string) => [0xd9, Buffer.byteLength(string), ...Buffer.from(string)];
const reliable = (number, bytes) => [
  SEND_RELIABLE | RELIABLY,
  0,
  ...short(number),
  ...short(bytes.length),
  ...bytes,
];

/** It then falls silent, and the server lets it go after 10 s. */
export async function talk(address, name, line) {
  const [host, port] = address.split(":");
  assert.equal(host, "127.0.0.1");
  const socket = createSocket("udp4");
  const send = (peer, command) =>
    new Promise((done) =>
      socket.send(Buffer.from([...short(peer | HAS_TIME), 0, 0, ...command]), +port, host, done),
    );

  const connect = Buffer.alloc(48);
  connect.set([CONNECT | RELIABLY, NO_CHANNEL, 0, 1]);
  connect.writeUInt32BE(1200, 8); // The MTU.
  connect.writeUInt32BE(2, 16); // Channels.
  const answer = once(socket, "message");
  await send(NO_PEER, connect);
  const [verify] = await answer;
  const peer = verify.readUInt16BE(8) | (verify[11] << 12);
  const [time, number] = [verify.subarray(2, 4), verify.subarray(6, 8)];
  await send(peer, [ACKNOWLEDGE, NO_CHANNEL, 0, 0, ...number, ...time]);

  const welcomed = new Promise((done) =>
    socket.on("message", (bytes) => bytes.includes("tick_rate") && done()),
  );
  const fields = ["name", name, "secret", "a talker's own secret"].flatMap(text);
  await send(peer, reliable(1, [0x93, 1, 1, 0x82, ...fields]));
  await welcomed;
  await send(peer, reliable(2, [0x92, 4, ...text(line)]));
  socket.close();
}
