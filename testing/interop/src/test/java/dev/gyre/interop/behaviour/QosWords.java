package dev.gyre.interop.behaviour;

import dev.gyre.Durability;
import dev.gyre.Liveliness;
import dev.gyre.Ownership;
import dev.gyre.Qos;
import dev.gyre.Reliability;
import dev.gyre.cdr.DataRepresentation;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Scanner;

/** The policies that a command can carry, in the order in which {@code commands.h} reads them. */
final class QosWords {
    private static final int KEEP_ALL = 0;

    /** For the representation. Only Gyre's peer reads that, and the transport priority. */
    private static final String DEFAULT = "DEFAULT";

    private QosWords() {}

    static String format(Qos qos) {
        return "%s %s %d %d %s %d %s %d %d %d %s"
                .formatted(
                        qos.reliability(),
                        qos.durability(),
                        qos.isKeepAll() ? KEEP_ALL : qos.depth(),
                        qos.deadline().toNanos(),
                        qos.liveliness(),
                        qos.livelinessLease().toNanos(),
                        qos.ownership(),
                        qos.ownershipStrength(),
                        qos.autodispose() ? 1 : 0,
                        qos.transportPriority(),
                        qos.representations().isEmpty()
                                ? DEFAULT
                                : qos.representations().getFirst());
    }

    static Qos parse(Scanner words) {
        Qos qos = Qos.reliable()
                .reliability(Reliability.valueOf(words.next()))
                .durability(Durability.valueOf(words.next()));
        int depth = words.nextInt();
        qos = qos.userData(System.getenv().getOrDefault("PEER_USER_DATA", "").getBytes(StandardCharsets.UTF_8));
        qos = (depth == KEEP_ALL ? qos.keepAll() : qos.keepLast(depth))
                .deadline(Duration.ofNanos(words.nextLong()))
                .liveliness(Liveliness.valueOf(words.next()), Duration.ofNanos(words.nextLong()))
                .ownership(Ownership.valueOf(words.next()))
                .ownershipStrength(words.nextInt())
                .autodispose(words.nextInt() == 1)
                .transportPriority(words.nextInt());
        String representation = words.next();
        return representation.equals(DEFAULT) ? qos : qos.representations(DataRepresentation.valueOf(representation));
    }
}
