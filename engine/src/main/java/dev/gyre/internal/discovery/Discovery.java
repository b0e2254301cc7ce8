package dev.gyre.internal.discovery;

import dev.gyre.Counter;
import dev.gyre.DataPath;
import dev.gyre.Guid;
import dev.gyre.Multicast;
import dev.gyre.ParticipantData;
import dev.gyre.ParticipantOptions;
import dev.gyre.internal.codec.MalformedException;
import dev.gyre.internal.codec.ParameterList;
import dev.gyre.internal.codec.Pid;
import dev.gyre.internal.codec.Receiver;
import dev.gyre.internal.codec.Rtps;
import dev.gyre.internal.discovery.BuiltinChannel.Kind;
import dev.gyre.internal.metrics.Counters;
import dev.gyre.internal.metrics.Log;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.pool.SlotPool;
import dev.gyre.internal.rtps.Match;
import dev.gyre.internal.rtps.Plane;
import dev.gyre.internal.rtps.Route;
import dev.gyre.internal.rtps.core.ProtocolCore;
import dev.gyre.internal.rtps.rate.RemoteHosts;
import dev.gyre.internal.rtps.reader.ReassemblyBudget;
import dev.gyre.internal.rtps.reader.StatelessReader;
import dev.gyre.internal.runtime.Clock;
import dev.gyre.internal.runtime.Task;
import dev.gyre.internal.shm.ring.SharedMemory;
import dev.gyre.internal.shm.ring.SharingOffer;
import dev.gyre.internal.transport.UdpAddress;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A participant's discovery, put together. It lives in the discovery agent; the public methods are for any thread. */
public final class Discovery {
    private static final int SPDP_ENDPOINTS = 0b11;
    private static final int REASSEMBLY_BYTES = 128 << 20;
    private static final int REASSEMBLY_BYTES_PER_PEER = 16 << 20;

    private final SlotPool pool = new SlotPool();
    private final ProtocolCore core;
    private final ProtocolCore dataCore;
    private final Clock clock;
    private final Counters counters;
    private final SharedMemory sharedMemory;
    private final Directory directory;
    private final KnownParticipant self;
    private final Participants participants;
    private final Announcer announcer;
    private final StatelessReader spdpReader;
    private final BuiltinChannel publications;
    private final BuiltinChannel subscriptions;
    private final BuiltinChannel topics;
    private final BuiltinChannel messageChannel;
    private final ParticipantMessages messages;
    private final Confirmations confirmations;
    private final RefusedWriters refusedWriters;
    private final TypeDiscovery types;
    private final TypeInquiries inquiries;
    private final Matcher matcher;
    private final FallbackReporter fallbacks;
    private final Entities entities;
    private final LocalChanges changes;
    private final Router router;
    private final ParticipantOptions options;

    /** The place at which other hosts last knew this participant. */
    private Network lastOutside;

    /** Call it before the agents start. */
    public Discovery(
            Guid guid,
            ParticipantOptions options,
            Network network,
            SharedMemory sharedMemory,
            ProtocolCore core,
            ProtocolCore dataCore,
            Clock clock,
            Counters counters) {
        this.core = core;
        this.dataCore = dataCore;
        this.clock = clock;
        this.counters = counters;
        this.sharedMemory = sharedMemory;
        this.options = options;
        changes = new LocalChanges(core);
        router = new Router(network);
        lastOutside = network;
        var ownRoute = new Route(List.of(network.discoveryAddress()), Route.MAX_DATAGRAM_LENGTH, Router.DEFAULT_WINDOW);
        self = new KnownParticipant(
                describe(guid, options, network, sharedMemory.offer()),
                new Origin(network.dataAddress().hostKey(), true, true, false),
                ownRoute,
                DataPath.PENDING, // Its own endpoints always meet in memory, which needs no file.
                0);
        self.peer.onHeard(Task.NEVER); // Its own writers are alive for as long as it is.
        directory = new Directory(counters);
        confirmations = new Confirmations(core, this::hasHeardOf);
        refusedWriters = new RefusedWriters(dataCore);
        types = new TypeDiscovery(core, pool, clock, counters, self, new TypeListener());
        matcher = new Matcher(refusedWriters, types, new MatchListener());
        inquiries = new TypeInquiries(core, types, matcher);
        fallbacks = new FallbackReporter(
                core, sharedMemory.offer(), matcher::localEndpoints, this::isOnThisHost, this::announceFallbacks);
        var quota = new Quota(options.limits());
        entities = new Entities(matcher, directory, router, quota, counters, options.multicast() == Multicast.ALL);
        participants = new Participants(core, self.announcement, router, quota, counters, new PeerListener());
        announcer = new Announcer(core, pool, clock, self.announcement, network, participants.all());
        publications = new BuiltinChannel(Kind.PUBLICATIONS, core, pool, change -> onSedp(Kind.PUBLICATIONS, change));
        subscriptions =
                new BuiltinChannel(Kind.SUBSCRIPTIONS, core, pool, change -> onSedp(Kind.SUBSCRIPTIONS, change));
        topics = new BuiltinChannel(Kind.TOPICS, core, pool, change -> onSedp(Kind.TOPICS, change));
        messageChannel = new BuiltinChannel(Kind.PARTICIPANT_MESSAGES, core, pool, this::onMessage);
        messages = new ParticipantMessages(core, clock, pool, self.peer, messageChannel);
        spdpReader = new StatelessReader(pool, this::onSpdp);

        entities.put(self);
        core.readAnnouncementsWith(spdpReader);
        core.scheduler().wake(announcer);
        core.execute(sharedMemory::sweep);
        dataCore.shm().share(sharedMemory, core::execute, fallbacks::onFallback);
        RemoteHosts hosts = Objects.requireNonNull(dataCore.hosts());
        var slowLinks = new SlowLinkReporter(hosts, current -> announce(self.announcement.withSlowLinks(current)));
        hosts.listen(() -> core.scheduler().wake(slowLinks));
    }

    public static ReassemblyBudget newReassemblyBudget() {
        return new ReassemblyBudget(Plane.DISCOVERY, REASSEMBLY_BYTES, REASSEMBLY_BYTES_PER_PEER);
    }

    public Directory directory() {
        return directory;
    }

    public ParticipantMessages messages() {
        return messages;
    }

    public TypeInquiries types() {
        return inquiries;
    }

    public static SharingOffer sharingOf(ParticipantData participant) {
        return ((ParticipantAnnouncement) participant).sharing();
    }

    /** Whether every known participant has announced all the endpoints that it said it has. */
    public CompletableFuture<Boolean> knowsAllEndpoints() {
        return CompletableFuture.supplyAsync(
                () -> publications.isCaughtUp() && subscriptions.isCaughtUp(), core::execute);
    }

    public void userData(byte[] userData) {
        changes.submit(() -> announce(self.announcement.withUserData(userData)));
    }

    /** An interface, an address or a route has come or gone. */
    public void onNetworkChanged(Network network) {
        changes.submit(() -> {
            router.onChanged(network);
            participants.onNetworkChanged();
            if (!network.isLoopbackOnly()) {
                if (!network.outsideAddresses().containsAll(lastOutside.outsideAddresses())) {
                    announcer.startOverWith(participants.all().stream()
                            .filter(peer -> !peer.origin.isGyre() && !knowsAddressIn(network, peer))
                            .toList());
                }
                lastOutside = network;
            }
            announcer.onNetworkChanged(network);
            announce(self.announcement.withLocators(
                    metatrafficLocators(options, network), dataLocators(options, network)));
        });
    }

    /** Adds a topic or changes it. Throws {@link IllegalArgumentException} if something is too long to announce. */
    public void putTopic(Guid guid, String name, String typeName, ByteBuffer topicData) {
        var topic = new TopicAnnouncement(guid, name, typeName, topicData);
        byte[] payload = topic.encode();
        changes.submit(() -> {
            topics.announce(guid, payload, epochNs());
            entities.put(self, topic);
        });
    }

    /** Adds an endpoint, or changes it. Wait until it is registered before calling this for it again. */
    public void put(LocalEndpoint endpoint, Description description) {
        endpoint.onRegistering();
        changes.submit(() -> {
            try {
                endpoint.description = description;
                EndpointAnnouncement announcement = description.announcement;
                if (announcement.isWriter()) {
                    messages.add(endpoint.guid(), announcement.qos());
                }
                endpoint.announcementSn = channelFor(endpoint).announce(description, epochNs());
                matcher.put(endpoint);
                entities.put(self, announcement);
            } catch (RuntimeException e) {
                endpoint.onRegistered();
                throw e;
            }
            endpoint.onRegistered();
        });
    }

    public void remove(LocalEndpoint endpoint) {
        changes.submit(() -> {
            channelFor(endpoint).withdraw(endpoint.guid(), epochNs());
            entities.remove(self, endpoint.guid());
            messages.remove(endpoint.guid());
            endpoint.forgetAll();
        });
    }

    /** Says farewell and frees discovery's memory. Call it once the agent has stopped, and its transport still works. */
    public void close() {
        core.runCommands();
        announcer.leave(core.outbox());
        spdpReader.close();
        refusedWriters.close();
        channels().forEach(BuiltinChannel::close);
        inquiries.close();
        core.runCommands();
        pool.close();
        sharedMemory.sweep();
    }

    private static ParticipantAnnouncement describe(
            Guid guid, ParticipantOptions options, Network network, SharingOffer sharing) {

        return new ParticipantAnnouncement(
                guid,
                Rtps.VENDOR_GYRE,
                Rtps.MINOR_VERSION,
                options.domain(),
                options.domainTag(),
                metatrafficLocators(options, network),
                dataLocators(options, network),
                builtinEndpoints(),
                TimeUnit.NANOSECONDS.convert(options.leaseDuration()),
                ByteBuffer.wrap(options.userData()),
                network.receiveBufferLength(),
                sharing,
                UdpFallbacks.NONE,
                SlowLinks.NONE,
                null,
                OtherParameters.NONE);
    }

    private static int builtinEndpoints() {
        int bits = SPDP_ENDPOINTS;
        for (Kind kind : Kind.values()) {
            bits |= kind.announcer | kind.detector;
        }
        return bits;
    }

    private static Locators metatrafficLocators(ParticipantOptions options, Network network) {
        UdpAddress group = new PortMapping(options.domain(), options.ipv6()).discoveryGroup();
        return Locators.of(
                network.links(), network.discoveryPort(), network.hasMulticast() ? List.of(group) : List.of());
    }

    private static Locators dataLocators(ParticipantOptions options, Network network) {
        UdpAddress group = new PortMapping(options.domain(), options.ipv6()).dataGroup();
        boolean hasGroup = network.hasMulticast() && options.multicast() == Multicast.ALL;
        return Locators.of(network.links(), network.dataPort(), hasGroup ? List.of(group) : List.of());
    }

    private void announce(ParticipantAnnouncement changed) {
        announcer.change(changed);
        self.announcement = changed;
        entities.put(self);
    }

    private void announceFallbacks(UdpFallbacks current) {
        if (!current.equals(self.announcement.fallbacks())) {
            announce(self.announcement.withFallbacks(current));
        }
    }

    private boolean isOnThisHost(Guid entity) {
        KnownParticipant owner = participants.ownerOf(entity);
        return owner == null || owner.origin.isLocal() || owner.peer.path() == DataPath.PENDING;
    }

    /** Whether the one address that a peer was offered is still good, as on a LAN when a tunnel goes. */
    private boolean knowsAddressIn(Network network, KnownParticipant peer) {
        return lastOutside
                .linkOfferedTo(peer.metatrafficRoute.addresses().getFirst())
                .filter(network.links()::contains)
                .isPresent();
    }

    private void onSpdp(Slot change, Receiver receiver, int sourceKey) {
        try {
            participants.onAnnouncement(change, receiver, sourceKey);
        } catch (RuntimeException e) {
            reject(new Guid(receiver.sourceHigh(), receiver.sourceLow(0)).participant(), e);
        }
    }

    /** The sender will not repeat a change that has been acknowledged, so one that cannot be applied now has to wait. */
    private boolean onSedp(Kind kind, Slot change) {
        try {
            return !dataCore.isBacklogged() && tryApply(kind, change);
        } catch (OutOfMemoryError e) {
            return false;
        }
    }

    private boolean tryApply(Kind kind, Slot change) {
        Guid writer = Objects.requireNonNull(change.writer);
        KnownParticipant owner = participants.ownerOf(writer);
        try {
            if (owner != null) {
                apply(kind, owner, change);
            }
        } catch (UncheckedIOException e) {
            Log.error(counters, "Will try an announcement from " + writer + " again", e);
            return false;
        } catch (RuntimeException e) {
            reject(writer, e);
        }
        change.release();
        return true;
    }

    private boolean onMessage(Slot message) {
        KnownParticipant sender = participants.ownerOf(Objects.requireNonNull(message.writer));
        if (sender != null && ParticipantMessages.isManual(message)) {
            sender.peer.onAsserted(core.nowNs());
        }
        message.release();
        return true;
    }

    private void apply(Kind kind, KnownParticipant owner, Slot change) {
        int vendorId = owner.announcement.vendorId();
        if (change.statusInfo != 0) {
            int key = kind == Kind.TOPICS ? TopicAnnouncement.keyParameterId(vendorId) : Pid.ENDPOINT_GUID;
            entities.remove(owner, Guids.keyOf(change, key));
            return;
        }
        var parameters = new ParameterList(change.buffer(), 0, change.length);
        if (kind == Kind.TOPICS) {
            entities.admit(owner, TopicAnnouncement.read(parameters, vendorId));
        } else {
            entities.admit(
                    owner, EndpointAnnouncement.read(parameters, kind == Kind.PUBLICATIONS, owner.peer.variant()));
        }
    }

    /** No announcement, however bad, may stop those behind it. */
    private void reject(Guid sender, RuntimeException e) {
        if (e instanceof MalformedException) {
            String message = "Ignored an announcement from %s: %s".formatted(sender, e.getMessage());
            Log.warning(counters, Counter.ANNOUNCEMENTS_REJECTED, message);
        } else {
            Log.error(counters, "Failed on an announcement from " + sender, e);
        }
    }

    private boolean hasHeardOf(LocalEndpoint writer, Guid reader) {
        KnownParticipant owner = participants.ownerOf(reader);
        return owner == null || publications.hasReached(owner, writer.announcementSn);
    }

    private BuiltinChannel channelFor(LocalEndpoint endpoint) {
        return endpoint.announcement().isWriter() ? publications : subscriptions;
    }

    private List<BuiltinChannel> channels() {
        return List.of(publications, subscriptions, topics, messageChannel, types.requests, types.replies);
    }

    private long epochNs() {
        return clock.epochNs(core.nowNs());
    }

    private final class MatchListener implements Matcher.Listener {
        @Override
        public void onMatched(LocalEndpoint local, Match match) {
            if (!match.isReliable() && local.announcement().isWriter()) {
                confirmations.await(local, match.guid());
            }
            fallbacks.onMatched(match);
        }

        @Override
        public void onUnmatched() {
            fallbacks.onUnmatched();
        }

        @Override
        public void onChanged(String topic) {
            inquiries.onChanged(topic);
        }
    }

    private final class TypeListener implements TypeDiscovery.Peers {
        @Override
        public @Nullable KnownParticipant ownerOf(Guid entity) {
            return participants.ownerOf(entity);
        }

        @Override
        public void onTypeChanged(EndpointAnnouncement endpoint) {
            matcher.onTypeChanged(endpoint);
        }
    }

    private final class PeerListener implements Participants.Listener {
        @Override
        public boolean isReady() {
            return !dataCore.isBacklogged();
        }

        @Override
        public void onJoined(KnownParticipant participant) {
            core.add(participant.peer);
            dataCore.add(participant.peer);
            announcer.greet(participant);
        }

        @Override
        public void onChanged(KnownParticipant participant) {
            announcer.onPeersChanged();
            channels().forEach(channel -> channel.match(participant));
            entities.put(participant);
        }

        @Override
        public void onLeft(KnownParticipant participant, boolean mayReturn) {
            participant.peer.onGone();
            announcer.onPeersChanged();
            channels().forEach(channel -> channel.unmatch(participant, mayReturn));
            entities.remove(participant);
            core.remove(participant.peer);
            dataCore.remove(participant.peer);
            if (mayReturn && participant.peer.path() == DataPath.PENDING) {
                sharedMemory.sweep();
            }
        }
    }
}
