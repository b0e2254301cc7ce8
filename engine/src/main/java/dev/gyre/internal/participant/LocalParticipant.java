package dev.gyre.internal.participant;

import dev.gyre.BuiltinTopic;
import dev.gyre.DataReader;
import dev.gyre.DataWriter;
import dev.gyre.DiscoveryListener;
import dev.gyre.Guid;
import dev.gyre.Metrics;
import dev.gyre.Participant;
import dev.gyre.ParticipantOptions;
import dev.gyre.Qos;
import dev.gyre.Topic;
import dev.gyre.UdpTransport;
import dev.gyre.Watch;
import dev.gyre.cdr.DataType;
import dev.gyre.internal.agent.Host;
import dev.gyre.internal.agent.ProtocolAgent;
import dev.gyre.internal.agent.SystemHost;
import dev.gyre.internal.codec.EntityId;
import dev.gyre.internal.discovery.Discovery;
import dev.gyre.internal.protocol.Plane;
import dev.gyre.internal.protocol.ProtocolCore;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** Puts a participant together, and takes it apart in the right order. Its lock is never held on the hot path. */
public final class LocalParticipant implements Participant {
    private static final long REGISTRATION_TIMEOUT_NS = TimeUnit.SECONDS.toNanos(10);

    private final Map<String, Topic<?, ?, ?>> topics = new HashMap<>();
    private final Set<AbstractEndpoint> endpoints = new LinkedHashSet<>();
    private final Host host;
    private final ProtocolCore dataCore;
    private final Discovery discovery;
    private final Metrics metrics;
    private int lastEntityKey;
    private boolean isClosed;

    private LocalParticipant(ParticipantOptions options, Host host, ProtocolAgent data, ProtocolAgent meta) {
        this.host = host;
        this.dataCore = data.core();
        this.discovery = new Discovery(
                host.guid(), options, host.network(), meta.core(), dataCore, host.clock(), meta.counters());
        this.metrics = new ParticipantMetrics(host, data, meta);
    }

    public static Participant open(ParticipantOptions options) {
        return open(options, SystemHost.open(options));
    }

    public static Participant open(ParticipantOptions options, Host host) {
        var data = new ProtocolAgent(host.guid(), Plane.DATA, host.dataTransport(), host.clock());
        var meta = new ProtocolAgent(host.guid(), Plane.DISCOVERY, host.discoveryTransport(), host.clock());
        ProtocolAgent.pair(data, meta);
        var participant = new LocalParticipant(options, host, data, meta);
        try {
            host.start(data, meta);
        } catch (RuntimeException e) {
            participant.close();
            throw e;
        }
        return participant;
    }

    @Override
    public Guid guid() {
        return host.guid();
    }

    @Override
    public UdpTransport transport() {
        return host.transportKind();
    }

    @Override
    public synchronized <T, V, B> Topic<T, V, B> topic(String name, DataType<T, V, B> type) {
        checkOpen();
        if (name.isEmpty() || name.contains("\0")) {
            throw new IllegalArgumentException("A topic's name cannot be empty or contain NUL");
        }
        var topic = new LocalTopic<>(name, type);
        Topic<?, ?, ?> existing = topics.get(name);
        if (existing == null) {
            discovery.addTopic(guid().withEntityId(EntityId.topic(nextEntityKey())), name, type.name());
            topics.put(name, topic);
        } else if (!existing.type().name().equals(type.name())) {
            throw new IllegalArgumentException("Topic \"%s\" has the type %s here, not %s"
                    .formatted(name, existing.type().name(), type.name()));
        }
        return topic;
    }

    @Override
    public synchronized <T, B> DataWriter<T, B> writer(Topic<T, ?, B> topic, Qos qos) {
        topic(topic.name(), topic.type());
        Guid guid = guid().withEntityId(
                        EntityId.writer(nextEntityKey(), topic.type().isKeyed()));
        var writer = new LocalWriter<>(this, guid, topic, qos);
        register(writer);
        return writer;
    }

    @Override
    public synchronized <V> DataReader<V> reader(Topic<?, V, ?> topic, Qos qos) {
        topic(topic.name(), topic.type());
        Guid guid = guid().withEntityId(
                        EntityId.reader(nextEntityKey(), topic.type().isKeyed()));
        var reader = new LocalReader<>(this, guid, topic, qos);
        register(reader);
        return reader;
    }

    @Override
    public int poll() {
        return host.poll();
    }

    @Override
    public <D> List<D> discovered(BuiltinTopic<D> topic) {
        return discovery.directory().list(topic);
    }

    @Override
    public synchronized <D> Watch watch(BuiltinTopic<D> topic, DiscoveryListener<D> listener) {
        checkOpen();
        return discovery.directory().watch(topic, listener, host.listeners());
    }

    @Override
    public Metrics metrics() {
        return metrics;
    }

    @Override
    public synchronized void close() {
        if (isClosed) {
            return;
        }
        isClosed = true;
        discovery.directory().closeWatches();
        try {
            List<AbstractEndpoint> open = List.copyOf(endpoints);
            long lingerEndNs = host.clock().nowNs() + AbstractEndpoint.LINGER_NS;
            open.forEach(endpoint -> endpoint.linger(lingerEndNs - host.clock().nowNs()));
            open.forEach(this::release);
        } finally {
            host.stop();
            discovery.close();
            dataCore.runCommands();
            host.close();
        }
    }

    Host host() {
        return host;
    }

    ProtocolCore dataCore() {
        return dataCore;
    }

    /** Closes an endpoint that has done its lingering, unless it is closed already. */
    synchronized void release(AbstractEndpoint endpoint) {
        if (endpoints.remove(endpoint)) {
            endpoint.release();
            discovery.remove(endpoint.discovered);
        }
    }

    private void register(AbstractEndpoint endpoint) {
        endpoints.add(endpoint);
        discovery.add(endpoint.discovered);

        // The wait is short, and the promise of being matched holds for an interrupted thread too.
        boolean wasInterrupted = Thread.interrupted();
        while (!host.await(endpoint.discovered.changed(), endpoint.discovered::isRegistered, REGISTRATION_TIMEOUT_NS)
                && Thread.interrupted()) {
            wasInterrupted = true;
        }
        if (wasInterrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private int nextEntityKey() {
        if (lastEntityKey == EntityId.MAX_KEY) {
            throw new IllegalStateException("This participant has used up its entity ids: open another");
        }
        return ++lastEntityKey;
    }

    private void checkOpen() {
        if (isClosed) {
            throw new IllegalStateException("The participant is closed");
        }
    }
}
