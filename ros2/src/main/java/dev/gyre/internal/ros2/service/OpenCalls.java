package dev.gyre.internal.ros2.service;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A client's calls, and the window that limits how many of them its servers have. The client's lock guards it.
 *
 * @param <R> the response
 */
final class OpenCalls<R> {
    /** The window towards Gyre's servers. */
    static final int MAX_CALLS = 1024;

    private static final long MAX_BYTES = 16 << 20;
    private static final int MAX_UNSENT = 65_536;
    private static final long MAX_UNSENT_BYTES = 64 << 20;

    private final SequencedSet<Call<R>> unsent = new LinkedHashSet<>();
    private final SequencedSet<Call<R>> sent = new LinkedHashSet<>();
    private final Set<Call<R>> window = new LinkedHashSet<>();
    private final Map<Long, Call<R>> byNumber = new HashMap<>();
    private final Channel channel;
    private final Consumer<Call<R>> onRemoved;
    private long unsentBytes;
    private long windowBytes;

    OpenCalls(Channel channel, Consumer<Call<R>> onRemoved) {
        this.channel = channel;
        this.onRemoved = onRemoved;
    }

    boolean contains(Call<R> call) {
        return unsent.contains(call) || sent.contains(call);
    }

    boolean isEmpty() {
        return unsent.isEmpty() && sent.isEmpty();
    }

    /** Returns false if too many are waiting to be sent. */
    boolean offer(Call<R> call) {
        if (unsent.size() >= MAX_UNSENT || unsentBytes >= MAX_UNSENT_BYTES) {
            return false;
        }
        unsent.add(call);
        unsentBytes += call.length;
        return true;
    }

    /** A view, oldest first. */
    SequencedSet<Call<R>> unsent() {
        return unsent;
    }

    /** A copy, oldest first. */
    List<Call<R>> sent() {
        return List.copyOf(sent);
    }

    @Nullable
    Call<R> withNumber(long number) {
        return byNumber.get(number);
    }

    boolean isWindowOpen(int maxCalls) {
        return window.size() < maxCalls && windowBytes < MAX_BYTES;
    }

    void onSent(Call<R> call) {
        removeUnsent(call);
        sent.add(call);
        window.add(call);
        windowBytes += call.length;
        call.numbers.forEach(number -> byNumber.put(number, call));
    }

    /** The call may yet be answered, but no longer keeps another from being sent. */
    void leaveWindow(Call<R> call) {
        windowBytes -= window.remove(call) ? call.length : 0;
    }

    void remove(Call<R> call) {
        removeUnsent(call);
        leaveWindow(call);
        if (sent.remove(call)) {
            call.numbers.forEach(byNumber::remove);
            call.numbers.forEach(channel::withdraw);
        }
        onRemoved.accept(call);
    }

    private void removeUnsent(Call<R> call) {
        unsentBytes -= unsent.remove(call) ? call.length : 0;
        call.payload = new byte[0];
    }
}
