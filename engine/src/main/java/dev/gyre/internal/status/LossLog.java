package dev.gyre.internal.status;

import dev.gyre.internal.metrics.Counters;
import dev.gyre.internal.metrics.Log;
import dev.gyre.internal.runtime.Task;
import java.util.ArrayList;
import java.util.List;

/**
 * Logs the losses of a participant's endpoints that the user did not choose. The hot path only counts them, and the
 * discovery agent runs this to look at the counts.
 */
public final class LossLog extends Task {
    private static final long INTERVAL_NS = 500_000_000;

    private final List<EndpointLosses> endpoints = new ArrayList<>();
    private final Counters errors;
    private final boolean isSilent;

    /** A silent one is for a participant that is not the user's. */
    public LossLog(Counters errors, boolean isSilent) {
        this.errors = errors;
        this.isSilent = isSilent;
    }

    public synchronized void add(EndpointLosses endpoint) {
        if (!isSilent) {
            endpoints.add(endpoint);
        }
    }

    /** Logs what is left to tell of an endpoint that has closed. */
    public synchronized void remove(EndpointLosses endpoint) {
        if (endpoints.remove(endpoint)) {
            endpoint.logAll();
        }
    }

    public void onCloseFailed(Throwable error) {
        Log.error(errors, "A close could not release everything", error);
    }

    @Override
    protected synchronized long run(long nowNs) {
        for (int i = 0; i < endpoints.size(); i++) {
            endpoints.get(i).logDue(nowNs);
        }
        return nowNs + INTERVAL_NS;
    }
}
