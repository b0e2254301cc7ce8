package dev.gyre.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gyre.ParticipantOptions;
import dev.gyre.UdpTransport;
import dev.gyre.internal.transport.TransportKind;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/** Real participants that keep to loopback, and to themselves. */
public final class Loopback {
    private static final int DOMAIN = 87;

    private Loopback() {}

    /** Each call gives a new domain tag, so tests and builds that run at once do not meet. */
    public static ParticipantOptions options() {
        return ParticipantOptions.defaults()
                .localhostOnly(true)
                .domain(DOMAIN)
                .domainTag(UUID.randomUUID().toString());
    }

    /** Skips the test if this host lacks the transport. */
    public static ParticipantOptions options(UdpTransport transport) {
        var reason = TransportKind.valueOf(transport.name()).unavailableReason();
        assumeTrue(reason.isEmpty(), reason::get);
        return options().transport(transport);
    }

    public static Set<Thread> gyreThreads(String namePrefix) {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith(namePrefix))
                .collect(Collectors.toSet());
    }
}
