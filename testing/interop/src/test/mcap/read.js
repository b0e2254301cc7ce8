// read.js FILE: reads an MCAP file as a stream and through its index, decodes every message, and prints what it found.
import { execFileSync } from "node:child_process";
import { createReadStream } from "node:fs";
import { open } from "node:fs/promises";
import { McapIndexedReader, McapStreamReader } from "@mcap/core";
import rosmsg from "@foxglove/rosmsg";
import serialization from "@foxglove/rosmsg2-serialization";

const path = process.argv[2];

const compressions = new Set();
const decompressHandlers = {
  zstd: (input) => {
    compressions.add("zstd");
    return execFileSync("zstd", ["-dc"], { input, maxBuffer: 1 << 28 });
  },
};

// This checks the checksums of the chunks and of the data section.
async function countStreamed() {
  const reader = new McapStreamReader({ validateCrcs: true, decompressHandlers });
  let messages = 0;
  for await (const bytes of createReadStream(path, { highWaterMark: 1 << 22 })) {
    reader.append(bytes);
    for (let record; (record = reader.nextRecord()); ) {
      messages += record.type === "Message" ? 1 : 0;
    }
  }
  if (!reader.done()) {
    throw new Error("the file has no footer");
  }
  return messages;
}

const file = await open(path);
const readable = {
  size: async () => BigInt((await file.stat()).size),
  read: async (offset, size) => (await file.read(new Uint8Array(Number(size)), 0, Number(size), Number(offset))).buffer,
};
// This checks the summary's checksum.
const reader = await McapIndexedReader.Initialize({ readable, decompressHandlers });

const topics = {};
const decoders = new Map();
for (const { id, topic, schemaId, metadata } of reader.channelsById.values()) {
  const schema = reader.schemasById.get(schemaId);
  const definitions = rosmsg.parse(new TextDecoder().decode(schema.data), { ros2: true });
  decoders.set(id, new serialization.MessageReader(definitions));
  topics[topic] = { type: schema.name, metadata: Object.fromEntries(metadata) };
}

let indexed = 0;
for await (const { channelId, data } of reader.readMessages()) {
  topics[reader.channelsById.get(channelId).topic].last = decoders.get(channelId).readMessage(data);
  indexed++;
}

let rosbag2;
for await (const { metadata } of reader.readMetadata({ name: "rosbag2" })) {
  rosbag2 = metadata.get("serialized_metadata");
}
await file.close();

const found = {
  profile: reader.header.profile,
  streamed: await countStreamed(),
  indexed,
  counted: Number(reader.statistics.messageCount),
  chunks: reader.chunkIndexes.length,
  compressions: [...compressions],
  topics,
  rosbag2,
};
console.log(JSON.stringify(found, (_, value) => (ArrayBuffer.isView(value) ? { length: value.length } : value)));
