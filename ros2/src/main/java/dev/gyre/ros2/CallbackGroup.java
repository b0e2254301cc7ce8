package dev.gyre.ros2;

import dev.gyre.DataReader;
import dev.gyre.Qos;
import dev.gyre.SampleHandler;
import dev.gyre.cdr.ActionType;
import dev.gyre.cdr.DataType;
import dev.gyre.cdr.ServiceType;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;

/**
 * Makes some of a node's callbacks. A {@linkplain Ros#multiThreadedExecutor multi-threaded executor} runs different groups
 * at the same time. A {@link Node} is itself its default group, whose callbacks run one at a time. It is thread-safe.
 */
public interface CallbackGroup {
    /** A subscription whose samples the executor shows to a handler, where they lie. */
    <V> DataReader<V> subscription(String topic, DataType<?, V, ?> type, Qos qos, SampleHandler<V> handler);

    /** A subscription whose handler may keep a sample past the call. */
    <V> DataReader<V> subscription(String topic, DataType<?, V, ?> type, Qos qos, RetainingHandler<V> handler);

    /**
     * Calls back at a fixed rate, first after one period. Periods that are missed are skipped. It goes by the monotonic
     * clock, or by simulated time while {@link Node#clock()} does.
     */
    Timer timer(Duration period, Runnable callback);

    /** As {@link #timer}, but always by the monotonic clock. */
    Timer wallTimer(Duration period, Runnable callback);

    default <Q, R> Service service(String name, ServiceType<Q, R> type, Function<? super Q, ? extends R> handler) {
        return asyncService(
                name, type, QosProfiles.SERVICES, request -> CompletableFuture.completedFuture(handler.apply(request)));
    }

    /** A service that replies when the handler's stage completes, on any thread. If that fails, a Gyre client is told, and a ROS one gets no reply. */
    <Q, R> Service asyncService(
            String name, ServiceType<Q, R> type, Qos qos, Function<? super Q, ? extends CompletionStage<R>> handler);

    <G, R, F> Service actionServer(String name, ActionType<G, R, F> type, ActionHandler<G, R, F> handler);

    /** Its feedback is shown in this group. */
    <G, R, F> ActionClient<G, R, F> actionClient(String name, ActionType<G, R, F> type);
}
