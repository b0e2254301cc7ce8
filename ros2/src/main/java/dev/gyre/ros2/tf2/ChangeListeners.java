package dev.gyre.ros2.tf2;

import dev.gyre.Watch;
import org.agrona.collections.ArrayUtil;

/** What waits for a buffer's next transforms. Telling them allocates nothing, and runs on the thread that stores. */
final class ChangeListeners {
    private volatile Runnable[] listeners = {};

    synchronized Watch add(Runnable listener) {
        listeners = ArrayUtil.add(listeners, listener);
        return () -> remove(listener);
    }

    void tell() {
        for (Runnable listener : listeners) {
            listener.run();
        }
    }

    private synchronized void remove(Runnable listener) {
        listeners = ArrayUtil.remove(listeners, listener);
    }
}
