// write.js DIRECTORY COUNT: writes the same messages in each layout that MCAP allows, and prints the layouts' names.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { McapWriter, TempBuffer } from "@mcap/core";
import rosmsg from "@foxglove/rosmsg";
import serialization from "@foxglove/rosmsg2-serialization";

const [directory, count] = [process.argv[2], Number(process.argv[3])];

const compressedBy = (program, ...options) => ({
  compressChunk: (input) => ({ compression: program, compressedData: execFileSync(program, options, { input }) }),
});

const layouts = {
  plain: {},
  zstd: compressedBy("zstd", "-c", "-19"),
  lz4: compressedBy("lz4", "-c"),
  // Linked blocks of 64 KiB, which is what liblz4 makes by default.
  lz4_linked: compressedBy("lz4", "-c", "-B4", "-BD"),
  unchunked: { useChunks: false },
  unindexed: { ...compressedBy("zstd", "-c"), useChunkIndex: false, useMessageIndex: false, useStatistics: false },
  no_channels_in_summary: { repeatChannels: false, repeatSchemas: false },
};

const definition = "string data";
const encoder = new serialization.MessageWriter(rosmsg.parse(definition, { ros2: true }));

for (const [name, options] of Object.entries(layouts)) {
  const writable = new TempBuffer();
  const writer = new McapWriter({ writable, chunkSize: 200_000, ...options });
  await writer.start({ profile: "ros2", library: "reference" });
  const data = new TextEncoder().encode(definition);
  const schemaId = await writer.registerSchema({ name: "std_msgs/msg/String", encoding: "ros2msg", data });
  // One topic after the other, so that chunks overlap in time.
  for (const [first, topic] of ["/even", "/odd"].entries()) {
    const channelId = await writer.registerChannel({ topic, schemaId, messageEncoding: "cdr", metadata: new Map() });
    for (let i = first; i < count; i += 2) {
      const data = encoder.writeMessage({ data: `message ${i}`.repeat(200) });
      await writer.addMessage({ channelId, sequence: i, logTime: BigInt(i), publishTime: BigInt(i), data });
    }
    await writer.addAttachment({ name: "notes", logTime: 0n, createTime: 0n, mediaType: "text/plain", data });
  }
  await writer.end();
  writeFileSync(`${directory}/${name}.mcap`, writable.get());
}
console.log(JSON.stringify(Object.keys(layouts)));
