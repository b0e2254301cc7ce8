package dev.gyre.internal.rtps.reader;

import org.jspecify.annotations.Nullable;
import dev.gyre.internal.codec.EntityId;
import dev.gyre.internal.codec.EntitySubmessage;
import dev.gyre.internal.codec.Receiver;
import dev.gyre.internal.history.KeyMap;
import java.util.ArrayList;
import java.util.List;

/** The writers that one agent's readers have matched, by GUID, and the budget that they share. It is the agent's. */
public final class WriterProxies {
    final ReassemblyBudget budget;

    private final KeyMap<List<WriterProxy>> byWriter = new KeyMap<>();

    /** A datagram's submessages are nearly always of one writer. */
    private @Nullable List<WriterProxy> lastFound;

    private long lastHigh;
    private long lastLow;

    public WriterProxies(ReassemblyBudget budget) {
        this.budget = budget;
    }

    /** Passes a writer's submessage to each reader that it is for. */
    public void dispatch(Receiver receiver, EntitySubmessage submessage, long nowNs) {
        List<WriterProxy> proxies = find(receiver.sourceHigh(), receiver.sourceLow(submessage.writerId()));
        for (int i = 0; proxies != null && i < proxies.size(); i++) {
            WriterProxy proxy = proxies.get(i);
            if (submessage.readerId() == EntityId.UNKNOWN || submessage.readerId() == proxy.reader.readerId) {
                proxy.dispatch(receiver, submessage, nowNs);
            }
        }
    }

    void add(WriterProxy proxy) {
        List<WriterProxy> proxies = byWriter.get(proxy.guid.high(), proxy.guid.low());
        if (proxies == null) {
            proxies = new ArrayList<>(1);
            byWriter.put(proxy.guid.high(), proxy.guid.low(), proxies);
        }
        proxies.add(proxy);
    }

    void remove(WriterProxy proxy) {
        List<WriterProxy> proxies = byWriter.get(proxy.guid.high(), proxy.guid.low());
        if (proxies != null && proxies.remove(proxy) && proxies.isEmpty()) {
            byWriter.remove(proxy.guid.high(), proxy.guid.low());
            lastFound = null;
        }
    }

    private @Nullable List<WriterProxy> find(long guidHigh, long guidLow) {
        if (lastFound == null || guidHigh != lastHigh || guidLow != lastLow) {
            lastFound = byWriter.get(guidHigh, guidLow);
            lastHigh = guidHigh;
            lastLow = guidLow;
        }
        return lastFound;
    }
}
