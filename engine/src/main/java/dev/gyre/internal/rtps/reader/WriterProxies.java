package dev.gyre.internal.rtps.reader;

import dev.gyre.internal.codec.EntityId;
import dev.gyre.internal.codec.EntitySubmessage;
import dev.gyre.internal.codec.NumberSet;
import dev.gyre.internal.codec.Receiver;
import dev.gyre.internal.codec.SampleBatch;
import dev.gyre.internal.history.KeyMap;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The writers that one agent's readers have matched, by GUID, and the budget that they share. It is the agent's. */
public final class WriterProxies {
    final ReassemblyBudget budget;

    /** For whichever of them is composing an ACKNACK or a NACK_FRAG. */
    final NumberSet numbers = new NumberSet();

    private final KeyMap<List<WriterProxy>> byWriter = new KeyMap<>();

    /** The match that the last submessage was for, if its writer has no other. */
    private @Nullable WriterProxy only;

    public WriterProxies(ReassemblyBudget budget) {
        this.budget = budget;
    }

    /** Passes a writer's submessage to each reader that it is for. */
    public void dispatch(Receiver receiver, EntitySubmessage submessage, long nowNs) {
        List<WriterProxy> proxies = byWriter.get(receiver.sourceHigh(), receiver.sourceLow(submessage.writerId()));
        WriterProxy last = null;
        for (int i = 0; proxies != null && i < proxies.size(); i++) {
            WriterProxy proxy = proxies.get(i);
            if (submessage.readerId() == EntityId.UNKNOWN || submessage.readerId() == proxy.reader.readerId) {
                last = proxies.size() == 1 ? proxy : null;
                proxy.dispatch(receiver, submessage, nowNs);
            }
        }
        if (only != last) {
            only = last;
        }
    }

    /** Passes on the samples that continue the last submessage, or returns false because each needs a dispatch. */
    public boolean tryPass(SampleBatch batch, long nowNs) {
        return only != null && only.tryPass(batch, nowNs);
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
        only = null;
        List<WriterProxy> proxies = byWriter.get(proxy.guid.high(), proxy.guid.low());
        if (proxies != null && proxies.remove(proxy) && proxies.isEmpty()) {
            byWriter.remove(proxy.guid.high(), proxy.guid.low());
        }
    }
}
