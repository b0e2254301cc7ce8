package dev.gyre.internal.ros2.service;

import dev.gyre.EndpointData;
import dev.gyre.Guid;
import dev.gyre.Qos;
import dev.gyre.internal.ros2.wire.UserData;
import java.nio.ByteBuffer;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The id in the user data of a client's or a server's two endpoints, by which Cyclone's nodes tell that they are a pair. */
enum Pairing {
    CLIENT("clientid"),
    SERVER("serviceid");

    private static final int RANDOM_BYTES = 4;

    private final String key;

    Pairing(String key) {
        this.key = key;
    }

    /** A new id is the participant's prefix and four more bytes, written as Cyclone's are. */
    Qos mark(Qos qos, Guid participant) {
        var id = ByteBuffer.allocate(16).putLong(participant.high()).putInt((int) (participant.low() >> Integer.SIZE));
        byte[] tail = new byte[RANDOM_BYTES];
        ThreadLocalRandom.current().nextBytes(tail);
        id.put(tail);
        String text = IntStream.range(0, id.capacity())
                .mapToObj(i -> Integer.toHexString(id.get(i) & 0xff))
                .collect(Collectors.joining(".", " ", ""));
        return qos.userData(UserData.with(qos.userData(), key, text));
    }

    /** Whether a writer and a reader may be those of one client or server. */
    boolean areOfOnePair(EndpointData writer, EndpointData reader) {
        return writer.guid().participant().equals(reader.guid().participant())
                && UserData.find(writer.qos().userData(), key)
                        .equals(UserData.find(reader.qos().userData(), key));
    }
}
