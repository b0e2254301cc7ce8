package dev.gyre.ros2.replay;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Reads a classic little-endian capture that holds only UDP over IPv4 over Ethernet. */
final class Pcap {
    private static final int FILE_HEADER = 24;
    private static final int RECORD_HEADER = 16;
    private static final int ETHERNET_HEADER = 14;
    private static final int UDP_HEADER = 8;

    private Pcap() {}

    static List<byte[]> datagrams(Path file) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        ByteBuffer fields = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        List<byte[]> datagrams = new ArrayList<>();
        for (int at = FILE_HEADER; at < bytes.length; ) {
            int ip = at + RECORD_HEADER + ETHERNET_HEADER;
            at += RECORD_HEADER + fields.getInt(at + 2 * Integer.BYTES);
            datagrams.add(Arrays.copyOfRange(bytes, ip + (bytes[ip] & 0xf) * Integer.BYTES + UDP_HEADER, at));
        }
        return datagrams;
    }
}
