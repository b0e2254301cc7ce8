package dev.gyre.internal.ros2.entities;

import dev.gyre.DataReader;
import dev.gyre.SampleHandler;
import dev.gyre.ros2.RetainingHandler;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The callbacks of one callback group. One thread at a time runs them, and for a reentrant group hands their work on. */
public final class Callbacks {
    /** Enough to keep up with a burst, and few enough that timers and other topics get their turns. */
    public static final int CALLS_PER_TURN = 16;

    private final List<Callback> leading = new CopyOnWriteArrayList<>();
    private final List<Callback> all = new CopyOnWriteArrayList<>();
    private final CallbackGroups node;
    private final int maxAtOnce;
    private volatile @Nullable Dispatcher dispatcher;

    Callbacks(CallbackGroups node, int maxAtOnce) {
        this.node = node;
        this.maxAtOnce = maxAtOnce;
    }

    public <V> void add(DataReader<V> reader, SampleHandler<V> handler) {
        if (isReentrant()) {
            add(reader, (view, info, _) -> handler.onSample(view, info));
        } else {
            add(new Subscription<>(this, reader, handler));
        }
    }

    public <V> void add(DataReader<V> reader, RetainingHandler<V> handler) {
        RetainingHandler.Shown<V> shown = reader::retain;
        add(new Subscription<>(
                this,
                reader,
                isReentrant()
                        ? new DispatchingHandler<>(this, reader, handler)
                        : (view, info) -> handler.onSample(view, info, shown)));
    }

    public void add(Callback callback) {
        all.add(callback);
        node.onChanged();
    }

    /** Adds one that runs ahead of the others in each round. */
    public void addFirst(Callback callback) {
        leading.add(callback);
        node.onChanged();
    }

    public Stream<Callback> open() {
        leading.removeIf(Callback::isClosed);
        all.removeIf(Callback::isClosed);
        return Stream.concat(leading.stream(), all.stream());
    }

    /** How many of its callbacks may run at the same time. */
    public int maxAtOnce() {
        return maxAtOnce;
    }

    public boolean isReentrant() {
        return maxAtOnce > 1;
    }

    /**
     * How often one callback may call the application in a turn. A dispatch can wait long for a free thread, and the spin
     * may have ended or a timer come due by then.
     */
    public int callsPerTurn() {
        return dispatcher == null ? CALLS_PER_TURN : 1;
    }

    /** With null, the thread that runs the callbacks does their work too. */
    public void dispatchWith(@Nullable Dispatcher next) {
        dispatcher = next;
    }

    /** For a callback to run the application's code with. */
    public <A> void dispatch(Consumer<A> action, A argument) {
        Dispatcher current = dispatcher;
        if (current == null) {
            action.accept(argument);
        } else {
            current.dispatch(action, argument);
        }
    }

    /** Whether its node is closed. */
    public boolean isClosed() {
        return node.isClosed();
    }

    void clear() {
        leading.clear();
        all.clear();
    }
}
