package dev.gyre.internal.ros2.service;

import dev.gyre.EndpointData;
import dev.gyre.Guid;
import dev.gyre.internal.rtps.ReaderProgress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The servers that a client is matched with. The client's lock guards it. */
final class RemoteServers {
    /** A reader of requests, and the writer of replies that pairs with it. */
    record RemoteServer(Guid reader, Guid writer, boolean understandsControl) {}

    private final Channel channel;
    private List<RemoteServer> servers = List.of();
    private Map<Dialect, Set<Guid>> audiences = Map.of();
    private boolean areAllGyres;
    private long peersVersion;

    RemoteServers(Channel channel) {
        this.channel = channel;
    }

    List<RemoteServer> all() {
        long version = channel.refreshPeers();
        if (version != peersVersion) {
            peersVersion = version;
            servers = pairUp();
            areAllGyres = servers.stream().allMatch(RemoteServer::understandsControl);
            audiences = channel.matchedReaders().stream()
                    .map(EndpointData::guid)
                    .collect(Collectors.groupingBy(Dialect::of, Collectors.toUnmodifiableSet()));
        }
        return servers;
    }

    /** As of the last call of {@link #all()}. */
    boolean areAllGyres() {
        return areAllGyres;
    }

    /** The servers of one participant or of any, provided that one of them has heard of this client. */
    List<RemoteServer> available(@Nullable Guid participant) {
        List<RemoteServer> wanted = all().stream()
                .filter(server -> isIn(server.reader, participant))
                .toList();
        return wanted.stream().anyMatch(this::hasHeardOfClient) ? wanted : List.of();
    }

    /** The readers that a request goes to, as of the last call of {@link #all()}. Observers are among them. */
    Map<Dialect, Set<Guid>> audiences() {
        return audiences;
    }

    /**
     * Whether a server may yet answer a request. If either side has forgotten the other since, the request or its reply
     * may have been lost. Gyre's servers can be asked about that, and others cannot.
     */
    boolean mayAnswer(RemoteServer server, long number) {
        ReaderProgress progress = all().contains(server) ? channel.progressOf(server.reader) : null;
        return progress != null && (server.understandsControl || number >= progress.sinceSn());
    }

    private boolean hasHeardOfClient(RemoteServer server) {
        ReaderProgress progress = channel.progressOf(server.reader);
        return progress != null && progress.isReady();
    }

    private List<RemoteServer> pairUp() {
        List<RemoteServer> pairs = new ArrayList<>();
        for (EndpointData reader : channel.matchedReaders()) {
            channel.matchedWriters().stream()
                    .filter(writer -> Pairing.SERVER.areOfOnePair(writer, reader))
                    .map(writer ->
                            new RemoteServer(reader.guid(), writer.guid(), ControlFrames.areUnderstoodBy(reader)))
                    .forEach(pairs::add);
        }
        return pairs;
    }

    /** Null stands for any participant. */
    static boolean isIn(Guid endpoint, @Nullable Guid participant) {
        return participant == null || endpoint.participant().equals(participant);
    }
}
