package dev.gyre.internal.rtps.rate;

import dev.gyre.internal.metrics.MetricsFile;
import dev.gyre.internal.metrics.MetricsRecord;
import dev.gyre.internal.transport.SendSocket;
import dev.gyre.internal.transport.UdpAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.agrona.collections.Int2ObjectHashMap;

/** The other hosts that a participant's writers have readers on. Whoever holds a writer's guard may use it. */
public final class RemoteHosts {
    private final Int2ObjectHashMap<RemoteHost> byKey = new Int2ObjectHashMap<>();
    private final IntFunction<SendSocket> opener;
    private final MetricsFile metricsFile;
    private final List<HostShare> shares = new ArrayList<>();
    private volatile Runnable onSlowLink = () -> {};
    private long added;

    /** The function opens a socket with a DSCP. */
    public RemoteHosts(IntFunction<SendSocket> opener, MetricsFile metricsFile) {
        this.opener = opener;
        this.metricsFile = metricsFile;
    }

    /** The listener is told when a link has become too slow for a writer. It runs on the hot path. */
    public void listen(Runnable listener) {
        onSlowLink = listener;
    }

    /** Any thread may ask. */
    public synchronized List<SlowLink> slowLinks(long nowNs) {
        return shares.stream().flatMap(share -> share.slowLink(nowNs).stream()).toList();
    }

    void onSlowLink() {
        onSlowLink.run();
    }

    synchronized RemoteHost acquire(UdpAddress address, HostShare share) {
        shares.add(share);
        try {
            RemoteHost host = hostAt(address);
            host.users++;
            return host;
        } catch (OutOfMemoryError e) {
            shares.removeLast();
            throw e;
        }
    }

    synchronized void release(RemoteHost host, HostShare share) {
        shares.remove(share);
        if (--host.users == 0) {
            byKey.remove(host.key);
            host.close();
        }
    }

    private RemoteHost hostAt(UdpAddress address) {
        RemoteHost host = byKey.get(address.hostKey());
        if (host == null) {
            MetricsRecord record = metricsFile.add(
                    MetricsFile.Subject.host(added++, address.host().getHostAddress()));
            try {
                host = new RemoteHost(address.hostKey(), opener, record);
                byKey.put(host.key, host);
            } catch (OutOfMemoryError e) {
                record.close();
                throw e;
            }
        }
        return host;
    }
}
