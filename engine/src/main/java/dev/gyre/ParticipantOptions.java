package dev.gyre;

import com.google.errorprone.annotations.CheckReturnValue;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;

/** How a participant joins its domain. It is immutable: each method that takes a value returns a changed copy. */
public final class ParticipantOptions {
    /** The highest domain id for which the standard port mapping gives valid ports. */
    public static final int MAX_DOMAIN = 232;

    private static final Duration MIN_LEASE = Duration.ofMillis(100);
    private static final int MAX_DOMAIN_TAG_LENGTH = 256;
    private static final int MAX_USER_DATA_LENGTH = 16 << 10;

    private final Values values;

    private ParticipantOptions(Values values) {
        this.values = values;
    }

    public static ParticipantOptions defaults() {
        return new ParticipantOptions(new Values());
    }

    /** Participants meet only within a domain: 0 by default. */
    @CheckReturnValue
    public ParticipantOptions domain(int domain) {
        if (domain < 0 || domain > MAX_DOMAIN) {
            throw new IllegalArgumentException("A domain must be from 0 to %d, not %d".formatted(MAX_DOMAIN, domain));
        }
        return with(v -> v.domain = domain);
    }

    public int domain() {
        return values.domain;
    }

    /** Splits a domain further: participants meet only if their tags are equal. Empty by default. */
    @CheckReturnValue
    public ParticipantOptions domainTag(String tag) {
        if (tag.length() > MAX_DOMAIN_TAG_LENGTH || tag.contains("\0")) {
            throw new IllegalArgumentException(
                    "A domain tag has at most " + MAX_DOMAIN_TAG_LENGTH + " characters, none of them NUL");
        }
        return with(v -> v.domainTag = tag);
    }

    public String domainTag() {
        return values.domainTag;
    }

    /**
     * The only interfaces by which anything leaves this host: each a name, an address, or a pattern such as {@code wl*}.
     * All that fit are used, from when they come up. By default Gyre chooses one, by the rule in {@code docs/configuration.md}.
     */
    @CheckReturnValue
    public ParticipantOptions interfaces(List<String> interfaces) {
        return with(v -> v.interfaces = List.copyOf(interfaces));
    }

    public List<String> interfaces() {
        return values.interfaces;
    }

    /** Interfaces never to use, written as for {@link #interfaces(List)}. */
    @CheckReturnValue
    public ParticipantOptions excludedInterfaces(List<String> interfaces) {
        return with(v -> v.excludedInterfaces = List.copyOf(interfaces));
    }

    public List<String> excludedInterfaces() {
        return values.excludedInterfaces;
    }

    /** Uses IPv6 in place of IPv4, and so meets only peers that have it. */
    @CheckReturnValue
    public ParticipantOptions ipv6(boolean ipv6) {
        return with(v -> v.ipv6 = ipv6);
    }

    public boolean ipv6() {
        return values.ipv6;
    }

    /**
     * Hosts to look for participants on by unicast, each as {@code host}, {@code host:port} or {@code [::1]:port}. The
     * interface that leads to each is used beside the usual one, if it is {@linkplain #interfaces(List) allowed}.
     */
    @CheckReturnValue
    public ParticipantOptions peers(List<String> peers) {
        return with(v -> v.peers = List.copyOf(peers));
    }

    public List<String> peers() {
        return values.peers;
    }

    /** Keeps to loopback: nothing is sent off this host, or heard from outside it. */
    @CheckReturnValue
    public ParticipantOptions localhostOnly(boolean localhostOnly) {
        return with(v -> v.localhostOnly = localhostOnly);
    }

    public boolean localhostOnly() {
        return values.localhostOnly;
    }

    @CheckReturnValue
    public ParticipantOptions multicast(Multicast multicast) {
        return with(v -> v.multicast = Objects.requireNonNull(multicast));
    }

    public Multicast multicast() {
        return values.multicast;
    }

    @CheckReturnValue
    public ParticipantOptions transport(UdpTransport transport) {
        return with(v -> v.transport = Objects.requireNonNull(transport));
    }

    public UdpTransport transport() {
        return values.transport;
    }

    /** Whether to share memory with Gyre participants on this host, this one included: true by default. */
    @CheckReturnValue
    public ParticipantOptions sharedMemory(boolean sharedMemory) {
        return with(v -> v.sharedMemory = sharedMemory);
    }

    public boolean sharedMemory() {
        return values.sharedMemory;
    }

    /** Where writers keep their files: {@code /dev/shm} by default. Peers must see the same ones in theirs. */
    @CheckReturnValue
    public ParticipantOptions sharedMemoryDirectory(Path directory) {
        return with(v -> v.sharedMemoryDirectory = Objects.requireNonNull(directory));
    }

    public Path sharedMemoryDirectory() {
        return values.sharedMemoryDirectory;
    }

    /** Shares memory with other users too, if they name the same group. Give its name or its number. */
    @CheckReturnValue
    public ParticipantOptions sharedMemoryGroup(String group) {
        return with(v -> v.sharedMemoryGroup = Optional.of(group));
    }

    /** Empty when memory is private to this user. */
    public Optional<String> sharedMemoryGroup() {
        return values.sharedMemoryGroup;
    }

    @CheckReturnValue
    public ParticipantOptions dutyCycle(DutyCycle dutyCycle) {
        return with(v -> v.dutyCycle = Objects.requireNonNull(dutyCycle));
    }

    public DutyCycle dutyCycle() {
        return values.dutyCycle;
    }

    /** How long peers remember this participant after they last heard it: 10 s by default, and 0.1 s at least. */
    @CheckReturnValue
    public ParticipantOptions leaseDuration(Duration lease) {
        if (lease.compareTo(MIN_LEASE) < 0) {
            throw new IllegalArgumentException("A lease must last 0.1 s at least, not " + lease);
        }
        return with(v -> v.leaseDuration = lease);
    }

    public Duration leaseDuration() {
        return values.leaseDuration;
    }

    /** Bytes that discovery shows to peers: 16 KiB at most. */
    @CheckReturnValue
    public ParticipantOptions userData(byte[] userData) {
        if (userData.length > MAX_USER_DATA_LENGTH) {
            throw new IllegalArgumentException("A participant's user data is limited to 16 KiB");
        }
        return with(v -> v.userData = userData.clone());
    }

    public byte[] userData() {
        return values.userData.clone();
    }

    /** Throws {@link IllegalArgumentException} if they contradict each other. */
    @CheckReturnValue
    public ParticipantOptions limits(Limits limits) {
        limits.checkConsistent();
        return with(v -> v.limits = limits);
    }

    public Limits limits() {
        return values.limits;
    }

    private ParticipantOptions with(Consumer<Values> change) {
        Values copy = values.clone();
        change.accept(copy);
        return new ParticipantOptions(copy);
    }

    /** Changed only before the options take it, whose final field then publishes it safely. */
    private static final class Values implements Cloneable {
        int domain;
        String domainTag = "";
        List<String> interfaces = List.of();
        List<String> excludedInterfaces = List.of();
        boolean ipv6;
        List<String> peers = List.of();
        boolean localhostOnly;
        Multicast multicast = Multicast.DISCOVERY;
        UdpTransport transport = UdpTransport.AUTO;
        boolean sharedMemory = true;
        Path sharedMemoryDirectory = Path.of("/dev/shm");
        Optional<String> sharedMemoryGroup = Optional.empty();
        DutyCycle dutyCycle = DutyCycle.sleeping();
        Duration leaseDuration = Duration.ofSeconds(10);
        byte[] userData = {};
        Limits limits = Limits.defaults();

        @Override
        public Values clone() {
            try {
                return (Values) super.clone();
            } catch (CloneNotSupportedException e) {
                throw new AssertionError(e);
            }
        }
    }
}
